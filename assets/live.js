// Patches server-made HTML into a fixed frame. Nodes that didn't change are left alone, so focus
// and scrolling survive, nothing flickers, and only what is new plays its entry animation.
//
// Idiomorph does this job, but matches nodes by `id`, which must be unique in the page. Our
// `data-key` need only be unique among siblings, so the live board and a replay can use the same
// views. The app also runs offline, so it would ship a copy of the library to save 35 lines.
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

  // With data-follow="entry", a last entry that is taller than the log is shown from its top.
  function toEnd(log) {
    const entry = log.dataset.follow === "entry" && log.lastElementChild;
    log.scrollTop = entry ? entry.offsetTop : log.scrollHeight;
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
    frame.show = (panels) => {
      for (const [name, html] of Object.entries(panels)) {
        const panel = frame.querySelector(`[data-panel="${name}"]`);
        if (!panel || panel.painted === html) continue;
        const template = document.createElement("template");
        template.innerHTML = panel.painted = html;
        morphChildren(panel, template.content);
        panel.querySelectorAll("[data-centre]").forEach(centre);
        if ("follow" in panel.dataset) toEnd(panel);
      }
    };
    // A notice, a keyboard or a turn of the phone takes room from a log, which would hide its end.
    for (const log of frame.querySelectorAll("[data-follow]")) new ResizeObserver(() => toEnd(log)).observe(log);
    let latest = 0;
    const paint = () => {
      if (!props.value) return;
      const { panels, at } = JSON.parse(props.value);
      if (at < latest) return;
      latest = at;
      frame.querySelector("[data-wait]")?.replaceChildren();
      lines.forEach((input) => (input.disabled = false));
      frame.show(panels);
    };
    watch("value", paint);
    frame.querySelector(".debug-switch")?.addEventListener("change", () => toEnd(frame.querySelector("[data-follow]")));
    paint();
    const send = (frame.send = (data) => trigger("submit", { ...frame.games, ...data }));
    frame.querySelectorAll("form.line").forEach((form) => lamplight.commandLine(form, send));
    frame.querySelectorAll("form[data-action]").forEach((form) => {
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        if ("closes" in form.dataset) form.closest(".menu").open = false;
        send({ action: form.dataset.action, ...Object.fromEntries(new FormData(form)) });
      });
    });
    if (frame.querySelector("[data-saves]")) lamplight.saves(frame, send);
    let paintedAtClick;
    frame.addEventListener("click", (event) => {
      const button = event.target.closest("[data-command]");
      // A double click is one move, unless its first has been answered already.
      if (!button || (event.detail > 1 && paintedAtClick === latest)) return;
      paintedAtClick = latest;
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

  // For conveniences alone: a browser that is full, or keeps nothing, goes without them.
  const stored = {
    get(key, otherwise) {
      try {
        return JSON.parse(localStorage.getItem(`lamplight-${key}`)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    set(key, value) {
      try {
        localStorage.setItem(`lamplight-${key}`, JSON.stringify(value));
      } catch {}
    },
  };

  return { attach, download, morphChildren, stored };
})();
