// The theme in the Worlds tab outlasts a reload, and its writing goes on from the server's pieces.
lamplight.theme = (() => {
  const UNFINISHED = "lamplight-theme-unfinished"; // For this tab alone, so that no other joins in.
  const FIELDS = ["theme", "rooms", "seed"];
  const { stored } = lamplight;
  const form = () => document.querySelector("#theme-form");
  let send;
  let opened = false;

  function mark(unfinished) {
    try {
      sessionStorage.setItem(UNFINISHED, JSON.stringify(unfinished));
    } catch {} // A full browser goes on when Write from theme is pressed.
  }

  // One theme is written at a time.
  function allow(allowed) {
    form().querySelector("button").disabled = !allowed;
  }

  function write() {
    const values = FIELDS.map((name) => form().elements[name].value);
    stored.set("theme", values);
    mark(values);
    // The id under which the server keeps this browser's pieces.
    stored.set("author", stored.get("author", crypto.getRandomValues(new Uint32Array(4)).join("-")));
    allow(false);
    send({ ...Object.fromEntries(new FormData(form())), author: stored.get("author", "") });
  }

  // Fills in the last theme, and takes it up again if a reload or a restart broke it off.
  async function resume() {
    if (opened) return;
    opened = true;
    while (!send || !form()) await new Promise((next) => setTimeout(next, 20));
    form().addEventListener("submit", (event) => {
      event.preventDefault();
      form().closest(".menu").open = false;
      write();
    });
    const unfinished = JSON.parse(sessionStorage.getItem(UNFINISHED));
    const last = unfinished ?? stored.get("theme", []);
    last.forEach((value, at) => (form().elements[FIELDS[at]].value = value ?? 0));
    if (unfinished) lamplight.modelSettled.then(write);
  }

  function attach(frame, watch, sendTheme) {
    send = sendTheme;
    // With no progress on show, the writing has ended.
    watch("value", () => frame.querySelector("progress") || mark(null));
    lamplight.drafts.onEdit(() => frame.querySelector("progress") || frame.show({ theme: "" }));
    frame.addEventListener("click", ({ target }) => {
      if (!target.closest("[data-plain]")) return;
      document.querySelector("#maze-form").dispatchEvent(new Event("submit", { cancelable: true }));
    });
  }

  return { attach, resume, allow };
})();
