// The endpoint and the model's name stay in this browser, and are sent again whenever the server has
// none. The key is only ever sent: any other app that comes to use this address could read it here.
(() => {
  const stored = () => Object.fromEntries(lamplight.stored.get("settings", []));
  const store = ({ endpoint = "", model = "" }) => lamplight.stored.set("settings", Object.entries({ endpoint, model }));
  // An earlier release stored the key too. It is handed to the server once.
  let leftKey = stored().key;
  if (leftKey !== undefined) store(stored());
  let settle;
  // For work that begins by itself, and must not go to another model than the visitor's.
  lamplight.modelSettled = new Promise((resolve) => (settle = resolve));

  lamplight.settings = (frame, trigger, watch) => {
    const { endpoint, model, key } = frame.querySelector("form").elements;
    const keep = () => store({ endpoint: endpoint.value, model: model.value });
    // Captured, so that it comes before the form is sent.
    frame.addEventListener("submit", () => {
      const before = stored();
      // That name belonged to the endpoint, and the host's server knows nothing of it.
      if (before.endpoint?.trim() && !endpoint.value.trim() && model.value === before.model) model.value = "";
      keep();
    }, true);
    frame.addEventListener("submit", () => (key.value = ""));
    lamplight.rememberModel = (name) => {
      model.value = name;
      keep();
    };
    [endpoint.value, model.value] = [stored().endpoint ?? "", stored().model ?? ""];
    watch("value", settle);
    let known = "";
    setInterval(() => {
      const visit = document.querySelector('[data-panel="visit"]')?.textContent;
      if (!visit || visit === known) return;
      known = visit;
      if (Object.values(stored()).some(Boolean)) trigger("submit", { ...stored(), key: leftKey ?? "" });
      else settle();
      leftKey = undefined;
    }, 100);
  };
})();
