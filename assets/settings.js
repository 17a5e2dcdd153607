// The model settings stay in this browser, and are sent again whenever the server has none.
lamplight.settings = (frame, trigger) => {
  const form = frame.querySelector("form");
  const keep = () => localStorage.setItem("lamplight-settings", JSON.stringify([...new FormData(form)]));
  form.addEventListener("submit", keep);
  lamplight.rememberModel = (name) => {
    form.elements.model.value = name;
    keep();
  };
  const stored = () => JSON.parse(localStorage.getItem("lamplight-settings") ?? "[]");
  for (const [name, value] of stored()) form.elements[name].value = value;
  let known = "";
  setInterval(() => {
    const visit = document.querySelector('[data-panel="visit"]')?.textContent;
    if (!visit || visit === known) return;
    known = visit;
    if (stored().some(([, value]) => value)) trigger("submit", Object.fromEntries(stored()));
  }, 100);
};
