// The menus that move files to and from the server. Each tab has its own slot in the browser.
lamplight.saves = (frame, send) => {
  const menu = frame.querySelector("[data-saves]");
  const picker = menu.querySelector("input");
  const session = () => frame.querySelector("[data-session]");
  const slot = () => `lamplight-save-${session().id}`;

  async function call(route, options, more = {}) {
    const answer = await fetch(
      `api/${route}?${new URLSearchParams({ session: session().dataset.session, ...more })}`,
      options,
    );
    if (!answer.ok) throw new Error((await answer.json()).error);
    return answer.text();
  }

  async function save(place) {
    const text = await call("save");
    if (place === "file") {
      lamplight.download("lamplight-save.json", text);
      return "Saved as a file.";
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

  async function report(work) {
    frame.querySelectorAll(".menu").forEach((each) => (each.open = false));
    send({ action: "notice", text: await work.catch((error) => error.message) });
  }

  menu.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.save) report(save(dataset.save));
    if (dataset.load === "browser") report(load(localStorage.getItem(slot())));
    if (dataset.load === "file") picker.click();
  });
  frame.querySelector("[data-upload] input")?.addEventListener("change", ({ target }) => {
    const [body] = target.files;
    const opening = call("upload", { method: "POST", body }, { name: body.name });
    report(opening.then(() => "")).then(() => (target.value = ""));
  });
  picker.addEventListener("change", () => {
    report(load(picker.files[0])).then(() => (picker.value = ""));
  });
};
