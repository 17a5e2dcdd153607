// The model settings stay in this browser, and are sent again whenever the page loads.
lamplight.settings = (frame, trigger) => {
  const form = frame.querySelector("form");
  form.addEventListener("submit", () => {
    localStorage.setItem("lamplight-settings", JSON.stringify([...new FormData(form)]));
  });
  const stored = JSON.parse(localStorage.getItem("lamplight-settings") ?? "[]");
  for (const [name, value] of stored) form.elements[name].value = value;
  if (!stored.some(([, value]) => value)) return;
  // Gradio drops events that come before it is ready, so send until the server has answered.
  const timer = setInterval(() => {
    if (frame.querySelector(".notice").textContent) clearInterval(timer);
    else trigger("submit", Object.fromEntries(stored));
  }, 400);
};
