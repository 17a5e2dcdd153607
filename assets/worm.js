// The Worm tab: it sends input and draws frames. The game itself runs on the server.
lamplight.worm = (root, trigger) => {
  const canvas = root.querySelector("canvas");
  const layout = root.querySelector(".worm");
  const chat = root.querySelector(".chat");
  const hud = (name) => root.querySelector(`[data-hud="${name}"]`);
  const button = (name) => root.querySelector(`[data-worm="${name}"]`);
  const isOn = (name) => button(name).ariaPressed === "true";
  const visible = () => !document.hidden && canvas.offsetParent !== null;
  const synth = lamplight.synth();
  const TURNS = { arrowleft: -1, a: -1, arrowright: 1, d: 1 };
  const HEADLINES = { ready: "You are the gold worm", paused: "Paused", dead: "Ouch!", asking: "Restart?" };
  const STEERERS = { person: "you", guide: "the guide", autopilot: "autopilot" };
  const REPLACED = 4001;
  const FRESH_MS = 9000; // For how long a phone shows the chat's last line over the arena.
  // W and S do nothing, but a hand that steers with A and D presses them by habit.
  const GAME_LETTERS = "adprws";
  const [MOST_OPENING_LETTERS, WORD_GAP_MS] = [3, 1500];
  const line = root.querySelector("form.line input");
  let socket, frame, arrived, drawn, shown, stopListening, elsewhere;
  let held = [];
  let asking = false; // R was the last key, and Enter would restart.
  let opening = { letters: "", at: 0, wasRunning: false }; // The latest game keys, which may turn out to begin an order.

  const send = (action, more) => socket?.readyState === 1 && socket.send(JSON.stringify({ action, ...more }));
  const setText = (node, text) => node.textContent === String(text) || (node.textContent = text);
  const show = (name, text) => setText(hud(name), text);

  function element(tag, children, className = "") {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function say({ who, text, call, by, senses }) {
    const badge = by ? [element("span", [by], `by ${by}`)] : [];
    const entry = element("div", [element("p", [element("b", [who]), ...badge, text])], "fresh");
    entry.classList.toggle("mine", !by && ["You", "Heard"].includes(who));
    chat.querySelector(".fresh")?.classList.remove("fresh");
    setTimeout(() => entry.classList.remove("fresh"), FRESH_MS);
    if (senses) {
      const calls = call ? call.split("\n").map((x) => element("code", [x])) : [];
      const summary = element("summary", [call ? "Call and senses" : "Senses"]);
      const details = element("details", [summary, ...calls, element("div", [senses])]);
      details.ontoggle = () => details.scrollIntoView({ block: "nearest" });
      entry.append(details);
    }
    chat.append(entry);
    if (chat.childElementCount > 100) chat.firstElementChild.remove();
    chat.scrollTop = chat.scrollHeight;
  }

  function receive(next) {
    if (frame && isOn("sound")) {
      if (next.score > frame.score) synth.eat();
      if (next.kills > frame.kills) synth.kill();
      if (next.state === "dead" && frame.state !== "dead") synth.die();
    }
    [frame, arrived] = [next, performance.now()];
    frame.chat.forEach(say);
    // Most frames change only the picture, and need no work on the page around it.
    const latest = JSON.stringify({ ...frame, tick: frame.tick > 0, worms: 0, pellets: 0, senses: 0, chat: 0 });
    if (latest !== shown) showStatus();
    shown = latest;
  }

  function showStatus() {
    show("activity", frame.activity);
    show("notice", frame.notice);
    synth.music(frame.music);
    layout.dataset.state = frame.state;
    for (const name of ["score", "intent", "guide"]) show(name, frame[name]);
    // A worm that goes straight on is the player's to steer, unless the autopilot is about to.
    const steerer = STEERERS[frame.steerer] ?? (frame.intent === "off" ? "you" : "autopilot");
    show("steerer", frame.state === "running" ? steerer : "");
    const countdowns = frame.countdowns.map(([what, left]) => element("span", [`${what} `, element("b", [`${left} s`])]));
    hud("countdowns").replaceChildren(...countdowns);
    button("autopilot").ariaChecked = frame.intent !== "off";
    button("music").ariaPressed = frame.music;
    setText(button("toggle"), frame.state === "running" ? "Pause" : "Play");
    button("toggle").disabled = frame.state === "dead";
    if (frame.best > (localStorage.lamplightBest ?? 0)) localStorage.lamplightBest = frame.best;
    show("best", localStorage.lamplightBest ?? 0);
    showBanner();
  }

  // The banner has a headline, and the lines that the page marks for this moment.
  function banner(headline, moment) {
    show("headline", headline ?? "");
    hud("banner").hidden = !headline;
    for (const part of root.querySelectorAll("[data-shown]")) part.hidden = part.dataset.shown !== moment;
  }

  function showBanner() {
    const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
    const kills = frame.kills ? ` and brought down ${count(frame.kills, "rival")}` : "";
    show("result", `You ate ${count(frame.score, "pellet")}${kills}.`);
    const state = frame.state === "paused" && !frame.tick ? "ready" : frame.state;
    const moment = asking ? "asking" : state;
    banner(HEADLINES[moment], moment);
  }

  function askToRestart(open) {
    if (asking === open || !frame) return;
    asking = open;
    showBanner();
  }

  // A letter that is no game key begins an order, which goes to the chat with the letters before it.
  function followTyping({ key, timeStamp, repeat }) {
    const before = timeStamp - opening.at < WORD_GAP_MS ? opening.letters : "";
    if (GAME_LETTERS.includes(key.toLowerCase())) {
      const wasRunning = before ? opening.wasRunning : frame?.state === "running";
      opening = { letters: repeat ? "" : before + key, at: timeStamp, wasRunning };
      return;
    }
    if (before.length <= MOST_OPENING_LETTERS) {
      line.value += before;
      // A P among them was no wish to pause or to play.
      if (/p/i.test(before)) send(opening.wasRunning ? "resume" : "pause");
    }
    opening.letters = "";
    line.focus();
  }

  // Leaving the tab closes the socket, and the server pauses a game that has none.
  function tend() {
    const id = root.querySelector("[data-session]")?.dataset.session;
    if (socket && !(visible() && socket.url.endsWith(id))) {
      socket.leaving = true;
      socket.close();
    }
    if (!visible()) {
      synth.music(false);
      shown = null;
      if (stopListening) microphone();
    }
    if (socket || elsewhere || !id || !visible()) return;
    socket = new WebSocket(new URL(`ws/worm?session=${id}`, location.href.replace(/^http/, "ws")));
    socket.onopen = () => send("overlay", { on: isOn("overlay") });
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      const cut = !socket.leaving && code !== REPLACED;
      elsewhere = code === REPLACED;
      shown = null;
      banner(reason || "Reconnecting…");
      setTimeout(() => (socket = null), cut ? 2000 : 0);
      if (cut && visible()) trigger("submit", {});
    };
  }

  function paint() {
    requestAnimationFrame(paint);
    if (!frame || !visible()) return;
    const view = `${arrived} ${canvas.clientWidth} ${canvas.clientHeight}`;
    if (frame.state !== "running" && view === drawn) return; // A still picture needs no battery.
    drawn = view;
    lamplight.drawArena(canvas, frame, (performance.now() - arrived) / 1000);
  }

  async function microphone() {
    const missing = root.querySelector('[data-panel="voice"]').textContent;
    if (missing) return say({ who: "Voice", text: missing });
    const stop = stopListening;
    stopListening = null;
    button("microphone").ariaPressed = !stop;
    if (stop) return (await stop)?.();
    stopListening = lamplight.listen((samples) => socket?.send(samples)).catch((error) => {
      say({ who: "Voice", text: error.message });
      [stopListening, button("microphone").ariaPressed] = [null, false];
    });
  }

  const flip = (name) => (button(name).ariaPressed = !isOn(name));
  const unfold = (name) => (button(name).ariaExpanded = button(name).ariaExpanded !== "true");
  const actions = {
    toggle: () => frame?.state !== "dead" && send(frame?.state === "running" ? "pause" : "resume"),
    restart: () => send("restart"),
    overlay: () => send("overlay", { on: flip("overlay") }),
    autopilot: () => send("autopilot", { on: frame?.intent === "off" }),
    more: () => unfold("more"),
    chat: () => layout.classList.toggle("chatting", unfold("chat")),
    sound: () => flip("sound"),
    music: () => send("music", { on: !isOn("music") }),
    microphone,
  };

  function hold(keys) {
    held = keys;
    send("key", { turn: TURNS[held.at(-1)] ?? 0 });
  }

  root.addEventListener("click", ({ target, detail }) => {
    elsewhere = false;
    const name = target.closest("[data-worm]")?.dataset.worm;
    actions[name]?.();
    if (name !== "more") button("more").ariaExpanded = false;
    if (name && detail) canvas.focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const typing = event.target.closest("input, textarea, select, [contenteditable]");
    const pressing = key === " " && event.target.matches("button:not([role=tab]), summary, a");
    const answer = asking ? actions.restart : null;
    const action = { r: () => askToRestart(true), enter: answer, p: actions.toggle, " ": microphone }[key];
    if (!event.repeat) askToRestart(false);
    if (key === "escape" && event.target === line) canvas.focus({ preventScroll: true });
    if (!visible() || typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\p{L}$/u.test(key)) followTyping(event);
    if (!action && !(key in TURNS)) return;
    event.preventDefault();
    if (!event.repeat) action ? action() : hold([...held, key]);
  });
  document.addEventListener("keyup", ({ key }) => {
    if (held.includes(key.toLowerCase())) hold(held.filter((x) => x !== key.toLowerCase()));
  });
  addEventListener("pointerdown", () => askToRestart(false), true);
  addEventListener("blur", () => held.length && hold([]));
  for (const type of ["pointerdown", "pointermove"]) {
    canvas.addEventListener(type, ({ buttons, offsetX, offsetY }) => {
      if (!buttons || frame?.state === "dead") return;
      send("point", { x: offsetX - canvas.clientWidth / 2, y: offsetY - canvas.clientHeight / 2 });
    });
  }
  document.addEventListener("visibilitychange", tend);
  banner("Connecting…");
  setInterval(tend, 150);
  paint();
};
