// The menus that move files to and from the server. Each tab has its own slot in the browser.
lamplight.saves = (frame, send) => {
  const menu = frame.querySelector("[data-saves]");
  const picker = menu.querySelector("input");
  const session = () => frame.querySelector("[data-session]");
  const slot = () => `lamplight-save-${session().id}`;

  class Unreachable extends Error {}

  async function call(route, options, more = {}) {
    const query = new URLSearchParams({ session: session().dataset.session, ...more });
    const answer = await fetch(`api/${route}?${query}`, options).catch(() => null);
    const body = await answer?.text().catch(() => null);
    // A proxy answers for a server that is down.
    if (!body || [502, 503, 504].includes(answer.status)) throw new Unreachable();
    if (!answer.ok) throw new Error(answer.status === 500 ? "That failed in the server." : JSON.parse(body).error);
    return [body, answer.headers];
  }

  async function save(place) {
    const [text, headers] = await call("save");
    if (place === "file") {
      const name = decodeURIComponent(headers.get("content-disposition").match(/([^"']+)"?$/)[1]);
      lamplight.download(name, text);
      return `Saved as ${name}.`;
    }
    try {
      localStorage.setItem(slot(), text);
    } catch {
      throw new Error("This browser has no room for the save. Save it as a file.");
    }
    return "Saved in this browser.";
  }

  async function load(body) {
    if (!body) throw new Error("Nothing is saved in this browser yet.");
    await call("load", { method: "POST", body });
    return "Loaded.";
  }

  // A load must not overtake the save before it, nor a save the load.
  let pending = Promise.resolve();
  const inTurn = (work) => (pending = pending.then(work, work));

  async function report(work, { keepOpen = false } = {}) {
    if (!keepOpen) frame.querySelectorAll(".menu").forEach((each) => (each.open = false));
    frame.show({ notice: "" });
    try {
      send({ action: "notice", text: await work });
    } catch (error) {
      if (!(error instanceof Unreachable)) return send({ action: "notice", text: error.message });
      frame.show({ notice: "The server can’t be reached, so nothing was saved or loaded. Try again when it is back." });
    }
  }

  lamplight.yourGames(frame, call, report);
  if (frame.querySelector("[data-links]")) lamplight.links(frame, call, report);
  menu.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.save) report(inTurn(() => save(dataset.save)));
    if (dataset.load === "browser") report(inTurn(() => load(localStorage.getItem(slot()))));
    if (dataset.load === "file") picker.click();
  });
  frame.querySelector("[data-upload] input")?.addEventListener("change", ({ target }) => {
    const [body] = target.files;
    const opening = inTurn(() => call("upload", { method: "POST", body }, { name: body.name }));
    report(opening.then(() => "")).then(() => (target.value = ""));
  });
  picker.addEventListener("change", () => {
    report(inTurn(() => load(picker.files[0]))).then(() => (picker.value = ""));
  });
};
