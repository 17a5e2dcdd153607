// The Benchmark tab. A `form` is the values of BenchmarkForm.controls, in their order.
lamplight.benchmark = (() => {
  const update = (props) => ({ __type__: "update", ...props });
  let recalled = false;

  function keep(form) {
    if (recalled) lamplight.stored.set("benchmark-form", form.slice(0, 6));
  }

  // A box drops a value that its list lacks, so the lists hold the kept ones until the server's come.
  function recall(form, knownAgents) {
    const kept = recalled ? null : lamplight.stored.get("benchmark-form", null);
    recalled = true;
    if (!kept) return form.map(() => update({}));
    const [games, agents, models, ...rest] = kept;
    const box = (value) => update({ value, choices: value.map((name) => [name, name]) });
    return [box(games), agents.filter((name) => knownAgents.includes(name)), box(models), ...rest];
  }

  // Until Run needs the draft, its start is enough to tell the server that there is one.
  function entered([games, agents, models, trials, steps, text_only], { wholeDraft = false } = {}) {
    const session = document.querySelector("#session-id")?.dataset.session ?? "";
    const text = sessionStorage.getItem("lamplight-draft") ?? localStorage.getItem("lamplight-draft") ?? "";
    const draft = wholeDraft ? text : text.match(/\S/u)?.[0] ?? "";
    return JSON.stringify({ games, agents, models, trials, steps, text_only, session, draft });
  }

  // Read at each event, unlike a BrowserState, so that two tabs of one browser can't make two ids.
  function owner() {
    const fresh = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0");
    return (localStorage["lamplight-benchmarks"] ??= fresh());
  }

  function revealNotice(frame) {
    const notice = frame.querySelector(".notice");
    new MutationObserver(() => notice.scrollIntoView({ block: "nearest" }))
      .observe(notice, { childList: true, characterData: true, subtree: true });
  }

  // On a phone the form fills the screen, so a run's progress and then its verdict are brought into view.
  function attach(frame) {
    revealNotice(frame);
    let wasRunning = false;
    new MutationObserver(() => {
      const running = frame.querySelector(".running");
      if (Boolean(running) === wasRunning) return;
      wasRunning = Boolean(running);
      if (!running && frame.querySelector(".notice").textContent) return;
      (running ?? frame.querySelector(".conclusion"))?.scrollIntoView({ block: "nearest" });
    }).observe(frame, { childList: true, subtree: true });
    frame.addEventListener("click", ({ target }) => {
      if (!target.matches("[data-to-replay]")) return;
      document.querySelector("#replay-bar").scrollIntoView({ block: "center" });
      document.querySelector("#episode input").focus();
    });
  }

  // The scroll waits for the first moment to be drawn, since until then the page is too short for it.
  function attachReplay(frame) {
    revealNotice(frame);
    new MutationObserver(() => {
      setTimeout(() => document.querySelector("#replay-bar").scrollIntoView({ block: "start" }), 100);
    }).observe(frame.querySelector('[data-panel="opened"]'), { childList: true, characterData: true, subtree: true });
  }

  const lastMoment = () => Number(document.querySelector('#moment input[type="range"]').max);
  const step = (moment, by) => Math.max(0, Math.min(lastMoment(), Math.round(moment ?? 0) + by));
  const ends = (moment) => [update({ interactive: moment > 0 }), update({ interactive: moment < lastMoment() })];

  return { keep, recall, entered, owner, attach, attachReplay, step, ends };
})();
