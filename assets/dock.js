// On a narrow screen, the command line and any notice move to a dock that stays in view.
lamplight.dock = (frame) => {
  const [dock, stage, ending] = [".dock", ".main-stage", ".ending"].map((selector) => frame.querySelector(selector));
  const narrow = matchMedia("(max-width: 1000px)");
  const parts = ['[data-panel="notice"]', ".line"].map((selector) => {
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

  // The dock repeats the latest answer only while the stage's own is out of sight.
  new IntersectionObserver(([seen]) => dock.classList.toggle("repeats", seen.intersectionRatio < 0.9), {
    threshold: 0.9,
  }).observe(frame.querySelector(".outcome"));

  // A run or a win would otherwise go on out of sight.
  const reveal = () => {
    const { top, bottom } = stage.getBoundingClientRect();
    if (!narrow.matches || (top >= 0 && bottom <= dock.getBoundingClientRect().top)) return;
    stage.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
  };
  frame.querySelector("#run .primary").addEventListener("click", reveal);
  new MutationObserver(() => ending.firstChild && reveal()).observe(ending, { childList: true });
};
