// Keeps a page up with work that it isn't hearing of: another tab's run, a program's moves under Watch,
// or its own stream after the connection dropped. A stream speaks each second, so silence means none.
lamplight.keepUp = (frame, watch, follow) => {
  const SILENCE = 2500;
  const box = frame.querySelector('[name="watch"]');
  box.checked = lamplight.stored.get("watch", false);
  let heard = null;
  const ask = () => {
    heard = Date.now();
    follow({ watch: box.checked ? "on" : "" });
  };

  watch("value", () => {
    const isFirst = heard === null;
    heard = Date.now();
    if (isFirst && (box.checked || frame.querySelector(".busy, .solver progress"))) ask();
  });
  box.addEventListener("change", () => {
    lamplight.stored.set("watch", box.checked);
    ask();
  });
  setInterval(async () => {
    if (heard === null || document.hidden || Date.now() - heard < SILENCE) return;
    if (!box.checked && !frame.querySelector(".busy, .solver progress")) return;
    heard = Date.now();
    // Gradio shows an error for each event that doesn't get through.
    if ((await fetch("game", { redirect: "manual" }).catch(() => null))?.type === "opaqueredirect") ask();
  }, 500);
};
