// Draws one frame of the arena. Between frames, heads glide on along their headings.
lamplight.drawArena = (canvas, frame, seconds) => {
  const TAGGED_TICKS = 120;
  const ratio = devicePixelRatio;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (canvas.width !== Math.round(width * ratio)) canvas.width = Math.round(width * ratio);
  if (canvas.height !== Math.round(height * ratio)) canvas.height = Math.round(height * ratio);
  const pen = canvas.getContext("2d");
  const zoom = Math.max(width / 1080, height / 760, 0.6);
  const glide = frame.state === "running" ? Math.min(seconds, 1 / 20) : 0;
  const headOf = ({ head: [x, y, angle, speed] }) => [
    x + Math.cos(angle) * speed * glide, y + Math.sin(angle) * speed * glide, angle,
  ];
  const [cameraX, cameraY] = headOf(frame.worms[0]);

  function disc(x, y, radius, colour) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }

  function stroke(colour, lineWidth) {
    Object.assign(pen, { strokeStyle: colour, lineWidth });
    pen.stroke();
  }

  // Text is as large on a phone as anywhere, though the arena is drawn smaller.
  function write(text, x, y, colour, font = 11) {
    Object.assign(pen, { font: `600 ${font / zoom}px system-ui`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
    pen.fillText(text, x, y);
  }

  function nameTag() {
    const [x, y] = [cameraX + 16 + 27 / zoom, cameraY];
    pen.beginPath();
    pen.roundRect(x - 20 / zoom, y - 10 / zoom, 40 / zoom, 20 / zoom, 6 / zoom);
    pen.moveTo(x - 19 / zoom, y - 5 / zoom);
    pen.lineTo(x - 19 / zoom, y + 5 / zoom);
    pen.lineTo(x - 27 / zoom, y);
    pen.fillStyle = "#ffc55c";
    pen.fill();
    write("You", x, y, "#241703", 13);
  }

  function ground() {
    pen.fillStyle = "#22313a";
    const [reachX, reachY] = [width / zoom / 2 + 60, height / zoom / 2 + 60];
    for (let x = Math.floor((cameraX - reachX) / 60) * 60; x < cameraX + reachX; x += 60) {
      for (let y = Math.floor((cameraY - reachY) / 60) * 60; y < cameraY + reachY; y += 60) {
        pen.fillRect(x - 1.5, y - 1.5, 3, 3);
      }
    }
  }

  function worm(each) {
    const [x, y, angle] = headOf(each);
    const hue = each.id ? 150 + ((each.id * 47) % 190) : 40;
    const vivid = each.id ? 45 : frame.state === "dead" ? 8 : 95;
    pen.beginPath();
    for (let i = 0; i < each.body.length; i += 2) pen.lineTo(each.body[i], each.body[i + 1]);
    pen.lineTo(x, y);
    stroke(`hsl(${hue} ${vivid}% 28%)`, 21);
    stroke(`hsl(${hue} ${vivid}% 55%)`, 16);
    pen.setLineDash([1, 18]);
    stroke(`hsl(${hue} ${vivid}% 74%)`, 8);
    pen.setLineDash([]);
    disc(x, y, 11, `hsl(${hue} ${vivid}% 64%)`);
    for (const side of [-0.75, 0.75]) {
      const [eyeX, eyeY] = [x + 7 * Math.cos(angle + side), y + 7 * Math.sin(angle + side)];
      disc(eyeX, eyeY, 4, "#fff");
      disc(eyeX + 1.5 * Math.cos(angle), eyeY + 1.5 * Math.sin(angle), 2, "#111");
    }
  }

  function overlay({ pose: [x, y, heading], polar, pellets, rivals, paths, scores }) {
    const at = (bearing, far) => [x + far * Math.cos(heading + bearing), y + far * Math.sin(heading + bearing)];
    pen.beginPath();
    polar.forEach((far, i) => pen.lineTo(...at((i / polar.length) * 2 * Math.PI, far)));
    pen.closePath();
    pen.fillStyle = "#6fc3ff12";
    pen.fill();
    stroke("#6fc3ff66", 1);
    for (const [list, colour] of [[pellets, "#9be89b"], [rivals, "#ff8f7a"]]) {
      for (const [bearing, far, id] of list) {
        const [left, top] = at(bearing, far);
        pen.beginPath();
        pen.arc(left, top, 16, 0, 2 * Math.PI);
        stroke(colour, 1.5);
        write(id, left, top - 17 - 7 / zoom, colour);
      }
    }
    const best = scores.indexOf(Math.max(...scores));
    paths.forEach((path, i) => {
      const points = path.map(([ahead, right]) => at(Math.atan2(right, ahead), Math.hypot(ahead, right)));
      pen.beginPath();
      [[x, y], ...points].forEach((point) => pen.lineTo(...point));
      const chosen = i === best;
      const colour = chosen ? "#fff" : scores[i] < 0 ? "#ff8f7a" : "#9be89bbb";
      stroke(colour, chosen ? 3 : 1);
      // Every other score stands further out, so that neighbours don't overlap.
      const [ahead, right] = path.at(-1);
      const far = Math.hypot(ahead, right) + (i % 2 ? 12 : 27) / zoom;
      write(scores[i].toFixed(1), ...at(Math.atan2(right, ahead), far), colour, 10);
    });
  }

  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  const lamp = pen.createRadialGradient(width / 2, height / 2, 20, width / 2, height / 2, height * 0.8);
  lamp.addColorStop(0, "#2a2a22");
  lamp.addColorStop(1, "#0d1418");
  pen.fillStyle = lamp;
  pen.fillRect(0, 0, width, height);
  pen.translate(width / 2, height / 2);
  pen.scale(zoom, zoom);
  pen.translate(-cameraX, -cameraY);
  pen.lineCap = pen.lineJoin = "round";
  ground();
  for (const [x, y, id] of frame.pellets) {
    disc(x, y, 11 + 2 * Math.sin(frame.tick / 6 + id), "#b6f09c22");
    disc(x, y, 5, "#c9f7a8");
  }
  [...frame.worms].reverse().forEach(worm);
  if (frame.senses) overlay(frame.senses);
  if (frame.state !== "running" || frame.tick < TAGGED_TICKS) nameTag();
};
