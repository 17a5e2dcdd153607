// Patches server-made HTML into a fixed frame. Nodes that didn't change are left alone, so focus
// and scrolling survive, nothing flickers, and only what is new plays its entry animation.
window.lamplight = (() => {
  const keyOf = (node) => node.dataset?.key;

  function morph(old, next) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
      return;
    }
    for (const { name } of [...old.attributes]) {
      if (!next.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morphChildren(old, next);
  }

  function morphChildren(parent, source) {
    const wanted = [...source.childNodes];
    const keys = new Set(wanted.map(keyOf));
    for (const child of [...parent.childNodes]) {
      if (keyOf(child) !== undefined && !keys.has(keyOf(child))) child.remove();
    }
    let at = parent.firstChild;
    for (const node of wanted) {
      if (at && at.nodeName === node.nodeName && keyOf(at) === keyOf(node)) {
        if (!at.isEqualNode(node)) morph(at, node);
        at = at.nextSibling;
      } else {
        parent.insertBefore(node, at);
      }
    }
    while (at) {
      const stale = at;
      at = at.nextSibling;
      stale.remove();
    }
  }

  function commandLine(form, send) {
    const input = form.querySelector("input");
    const history = [];
    let position = 0;
    let draft = "";
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const command = input.value.trim();
      if (!command) return;
      if (history.at(-1) !== command) history.push(command);
      position = history.length;
      input.value = "";
      send({ command });
    });
    input.addEventListener("keydown", (event) => {
      const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!move) return;
      event.preventDefault();
      if (position === history.length) draft = input.value;
      position = Math.max(0, Math.min(history.length, position + move));
      input.value = history[position] ?? draft;
    });
  }

  function centre(box) {
    const spot = box.querySelector(".current")?.getBoundingClientRect();
    const view = box.getBoundingClientRect();
    if (spot) box.scrollBy(spot.x - view.x - view.width / 2, spot.y - view.y - view.height / 2);
  }

  function attach(element, props, watch, trigger) {
    // The frame moves to a node of our own, which Gradio doesn't redraw from its template.
    const frame = document.createElement("div");
    frame.append(...element.childNodes);
    element.after(frame);
    element.hidden = true;
    // Until the first paint there is no session for a command to go to.
    const lines = [...frame.querySelectorAll("form.line input")];
    lines.forEach((input) => (input.disabled = true));
    let latest = 0;
    const paint = () => {
      if (!props.value) return;
      const { panels, at } = JSON.parse(props.value);
      if (at < latest) return;
      latest = at;
      frame.querySelector("[data-wait]")?.replaceChildren();
      lines.forEach((input) => (input.disabled = false));
      for (const [name, html] of Object.entries(panels)) {
        const panel = frame.querySelector(`[data-panel="${name}"]`);
        if (!panel || panel.painted === html) continue;
        const template = document.createElement("template");
        template.innerHTML = panel.painted = html;
        morphChildren(panel, template.content);
        panel.querySelectorAll("[data-centre]").forEach(centre);
        if ("follow" in panel.dataset) panel.scrollTop = panel.scrollHeight;
      }
    };
    watch("value", paint);
    frame.querySelector(".debug-switch")?.addEventListener("change", () => {
      frame.querySelector("[data-follow]").scrollTop = 1e9;
    });
    paint();
    const send = (data) => trigger("submit", data);
    frame.querySelectorAll("form.line").forEach((form) => commandLine(form, send));
    frame.querySelectorAll("form[data-action]").forEach((form) => {
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        send({ action: form.dataset.action, ...Object.fromEntries(new FormData(form)) });
      });
    });
    if (frame.querySelector("[data-saves]")) lamplight.saves(frame, send);
    frame.addEventListener("click", (event) => {
      const button = event.target.closest("[data-command]");
      if (!button) return;
      // The button may be gone after this move; a keyboard user shouldn't be sent back to the top.
      const shelf = button.closest("[data-panel]");
      shelf.tabIndex = -1;
      shelf.focus({ preventScroll: true });
      send({ ...button.dataset });
    });
    return frame;
  }

  function download(name, content) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([content]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 10000);
  }

  return { attach, download };
})();
