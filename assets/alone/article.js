// An author's page of a link. A transcript comes in stretches, the first when it is opened.
(() => {
  for (const time of document.querySelectorAll("[data-time]")) time.textContent = lamplight.parts.when(time.dataset.time);

  async function readOn(button) {
    if (!button || button.disabled) return;
    button.disabled = true;
    const answer = await fetch(button.dataset.source).catch(() => null);
    const html = answer?.ok ? await answer.text().catch(() => null) : null;
    if (html !== null) button.outerHTML = html;
    else Object.assign(button, { disabled: false, textContent: "That couldn’t be read. Try again" });
  }

  addEventListener("click", ({ target }) => readOn(target.closest("[data-source]")));
  addEventListener("toggle", ({ target }) => readOn(target.querySelector("[data-source]:first-child")), true);
})();
