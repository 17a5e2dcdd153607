// The Explorer's dashboard.
lamplight.board = (frame, { gameChanged, parWanted, solver }) => {
  frame.addEventListener("click", ({ target }) => {
    const action = target.closest("[data-solver]")?.dataset.solver;
    if (action) solver(action);
  });

  // A load, an upload or a request over HTTP may change the game, and the picker has to follow.
  new MutationObserver(() => gameChanged()).observe(frame.querySelector('[data-panel="game"]'), {
    characterData: true,
    subtree: true,
  });

  // A game opens without its par, which may take the solver a while.
  const wanted = frame.querySelector('[data-panel="par-wanted"]');
  const askForPar = () => wanted.textContent && parWanted();
  new MutationObserver(askForPar).observe(wanted, { characterData: true, childList: true, subtree: true });
  askForPar();

  // On a narrow screen, whatever answers the visitor moves to a dock that stays in view.
  const dock = frame.querySelector(".dock");
  const narrow = matchMedia("(max-width: 1000px)");
  const parts = ['[data-panel="notice"]', '[data-panel="activity"]', ".line"].map((selector) => {
    const [part, home] = [frame.querySelector(selector), new Comment()];
    part.before(home);
    return [part, home];
  });
  const arrange = () => parts.forEach(([part, home]) => (narrow.matches ? dock.append(part) : home.after(part)));
  narrow.addEventListener("change", arrange);
  arrange();
  new ResizeObserver(() => {
    const covered = dock.offsetHeight && innerHeight - dock.getBoundingClientRect().top;
    document.documentElement.style.setProperty("--dock", `${covered}px`);
  }).observe(dock);

  // From the top of the page, a run would go on out of sight.
  addEventListener("click", ({ target }) => {
    if (!narrow.matches || !target.closest("#run .primary")) return;
    const map = frame.querySelector(".atlas");
    if (map.getBoundingClientRect().bottom > dock.getBoundingClientRect().top) {
      map.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
    }
  });
};
