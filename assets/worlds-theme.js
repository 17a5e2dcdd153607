// The theme in the Worlds tab outlasts a reload, and its writing goes on from the server's pieces.
lamplight.theme = (() => {
  const UNFINISHED = "lamplight-theme-unfinished"; // For this tab alone, so that no other joins in.
  const { stored } = lamplight;
  let opened = false;

  function mark(unfinished) {
    try {
      sessionStorage.setItem(UNFINISHED, JSON.stringify(unfinished));
    } catch {} // A full browser goes on when Write from theme is pressed.
  }

  // Gives the id under which the server keeps this browser's pieces.
  function begin(theme, rooms, seed) {
    stored.set("theme", [theme, rooms, seed]);
    mark([theme, rooms, seed]);
    stored.set("author", stored.get("author", crypto.getRandomValues(new Uint32Array(4)).join("-")));
    return stored.get("author", "");
  }

  // Takes the theme, its rooms and the seed, and gives what they should be.
  function resume(fields) {
    if (opened) return fields;
    opened = true;
    const unfinished = JSON.parse(sessionStorage.getItem(UNFINISHED));
    if (unfinished) lamplight.modelSettled.then(() => pressWrite(unfinished[0]));
    return unfinished ?? (fields[0] ? fields : stored.get("theme", fields));
  }

  // Gradio fills the fields in some time after `resume` has given them.
  function pressWrite(theme) {
    if (document.querySelector("#theme-text input").value !== theme) setTimeout(pressWrite, 50, theme);
    else document.querySelector("#theme-write").click();
  }

  function attach(frame, watch) {
    // A notice says how the writing ended.
    watch("value", () => frame.querySelector(".notice") && mark(null));
  }

  return { attach, begin, resume };
})();
