// The Worlds tab's report. It is shown only beside the text that it is about, and an edit brings a new one.
lamplight.report = (() => {
  const [STEP, LARGEST, LEGIBLE] = [1.6, 2, 0.4];
  const PAUSE = 900; // Milliseconds without typing, after which the text is checked.
  let frame, send, pause;
  let asked = null; // The text that last went to the checker.
  let askedAgain = null;
  let awaited = false; // The visitor pressed something, and is to be shown its verdict.
  let answering = true; // While the server is away, a check at each pause would only pile up errors.

  // Says what the report is waiting for, until its next update. With no text, it waits no more.
  function wait(text = "") {
    frame.querySelector("[data-wait]").textContent = text;
    awaited = Boolean(text);
  }

  // Gives the text for a check that is being sent.
  function ask() {
    clearTimeout(pause);
    return (asked = lamplight.drafts.text());
  }

  function unanswered() {
    answering = false;
    wait();
  }

  // Shows the report if it is about the editor's text, and hides it if not.
  function compare() {
    const about = frame.querySelector("[data-about]")?.dataset.about;
    const current = about !== undefined && JSON.parse(about) === lamplight.drafts.text();
    frame.classList.toggle("current-report", current);
    return current;
  }

  // Checks a text that has taken the draft's place. `file` is the name that it came with, if any.
  function check(file = "") {
    awaited = true;
    send({ file });
  }

  function edited() {
    compare();
    awaited = false;
    clearTimeout(pause);
    pause = setTimeout(() => answering && asked !== lamplight.drafts.text() && send({}), PAUSE);
  }

  // A check of an older text that reaches the server late takes the place of the newer one.
  function askAgain() {
    if (asked !== lamplight.drafts.text() || asked === askedAgain) return;
    askedAgain = asked;
    send({});
  }

  function painted() {
    answering = true;
    const current = compare();
    if (frame.querySelector('[data-panel="job"] p')) return;
    if (!current) return askAgain();
    // On a phone the report lies below the editor.
    if (awaited) frame.querySelector("[data-about] .card")?.scrollIntoView({ block: "nearest" });
    awaited = false;
  }

  // `scale` maps the present scale to the new one. `at`, a click, comes to the middle.
  function zoom(scale, at) {
    const box = frame.querySelector(".plan");
    const map = box.querySelector(".map");
    const { width, height } = map.viewBox.baseVal;
    const view = box.getBoundingClientRect();
    const middle = new DOMPoint(view.x + box.clientWidth / 2, view.y + box.clientHeight / 2);
    const before = map.getScreenCTM();
    const spot = (at ?? middle).matrixTransform(before.inverse());
    const whole = Math.min(box.offsetWidth / width, box.offsetHeight / height) * 0.98;
    const next = Math.max(whole, Math.min(LARGEST, scale(before.a)));
    Object.assign(map.style, { width: `${width * next}px`, height: `${height * next}px` });
    map.classList.toggle("far", next < LEGIBLE);
    const moved = spot.matrixTransform(map.getScreenCTM());
    box.scrollBy(moved.x - middle.x, moved.y - middle.y);
  }

  const ZOOMS = { in: (now) => now * STEP, out: (now) => now / STEP, whole: () => 0 };

  function attach(report, watch, sendCheck) {
    [frame, send] = [report, sendCheck];
    watch("value", painted);
    compare();
    lamplight.drafts.onEdit(edited);
    frame.addEventListener("click", ({ target, clientX, clientY }) => {
      const line = target.closest("[data-line]")?.dataset.line;
      if (line) lamplight.drafts.goToLine(Number(line));
      const button = target.closest("[data-zoom]");
      if (button) zoom(ZOOMS[button.dataset.zoom]);
      else if (target.closest(".map.far")) zoom(() => 1, new DOMPoint(clientX, clientY));
    });
  }

  return { attach, wait, ask, check, unanswered };
})();
