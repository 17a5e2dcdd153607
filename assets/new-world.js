// The tools above the Worlds tab's editor: the New world menu, Format and Download.
lamplight.newWorld = (() => {
  // Takes the editor's text and what a handler offers, and gives the text that it should have.
  function take(text, offer) {
    if (!offer) return text;
    const { text: next, stock, file } = JSON.parse(offer);
    const taken = lamplight.drafts.replace(text, next, stock);
    lamplight.report.check(taken === text ? "" : file);
    return taken;
  }

  function download() {
    const text = lamplight.drafts.text();
    const json = /^\s*(\/[/*]|\{\s*["\/])/.test(text);
    lamplight.download(json ? "world.json" : "world.yaml", text);
  }

  // The Format button's state is what shows the sheet. `how` is "open", "close" or "toggle".
  function showFormat(button, how) {
    const open = how === "toggle" ? button.ariaExpanded === "false" : how === "open";
    button.ariaExpanded = String(open);
    if (open) document.querySelector("#world-format header").scrollIntoView({ block: "center" });
    else button.focus();
  }

  function attach(frame) {
    const menu = frame.querySelector(".menu");
    frame.addEventListener("click", ({ target }) => {
      if (target.closest("[data-download]")) download();
      if (target.closest("[data-upload]")) document.querySelector("#world-upload").click();
      if (target.closest("[data-upload], [data-command]")) {
        menu.open = false;
        menu.querySelector("summary").focus();
      }
    });
    frame.closest("#worlds").addEventListener("click", ({ target }) => {
      const how = target.closest("[data-format]")?.dataset.format;
      if (how) showFormat(frame.querySelector("[data-format]"), how);
    });
  }

  return { attach, take };
})();
