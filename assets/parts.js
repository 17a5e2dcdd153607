// What the menus that list things are built from. A string among the children stays text.
lamplight.parts = {
  element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  },

  button(text, label, onclick) {
    const made = Object.assign(lamplight.parts.element("button", "chip", text), { type: "button", onclick });
    made.setAttribute("aria-label", label);
    return made;
  },

  // What a route answers with. Any failure has its message in `error`.
  answerOf: (route, options) =>
    fetch(route, options).then((answer) => answer.json()).catch(() => ({ error: "The server can’t be reached." })),

  // Calls `act` now, and at each change of what a panel holds.
  whenever(panel, act) {
    new MutationObserver(act).observe(panel, { attributes: true, characterData: true, childList: true, subtree: true });
    act();
  },

  when: (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
};
