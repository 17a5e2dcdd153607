// An editor's text stays in this browser, and whatever takes its place sets it aside first.
// `name` tells the editors' storage apart, and `storable` takes out what must not be stored.
lamplight.keepDrafts = (editor, name, storable = (text) => text) => {
  const [CURRENT, EARLIER] = [`lamplight-${name}`, `lamplight-earlier-${name}s`];
  let note, undo, menu, bin;
  let seen = null; // This tab's text, as it is stored; null until the editor has opened.
  let base = null; // What this tab last stored. Any other text in its place is another tab's.
  let stock = null; // A text that one click would bring again, such as an example.
  let wanted = null;
  const replaced = new Set(); // Texts that Ctrl+Z can bring back over the one that took their place.
  const listeners = []; // Each is told when the text has changed, whatever changed it.

  const announce = () => listeners.forEach((listener) => listener());
  const earlier = () => JSON.parse(localStorage.getItem(EARLIER) ?? "[]");
  const codeMirror = () => document.querySelector(`${editor} .cm-content`)?.cmTile?.root.view;
  const currentText = () => codeMirror()?.state.doc.toString();

  function fill(text, how) {
    const view = codeMirror();
    view?.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, ...how });
  }

  // False when the browser has no room. What was stored before then stays.
  function store(storage, key, text) {
    try {
      storage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }

  function setAside(text) {
    if (!text.trim()) return true;
    // Only an unchanged example gives way. Nobody's own work leaves the list unless they delete it.
    const others = earlier().filter((draft) => draft.text !== text && !draft.stock);
    const drafts = [{ text, at: Date.now(), stock: text === stock }, ...others];
    const kept = store(localStorage, EARLIER, JSON.stringify(drafts));
    list();
    return kept;
  }

  function label({ text, at }) {
    const title = text.match(/^\s*"?(?:title|name)"?:\s*["']?(.*?)["',]*$/im)?.[1] || text.trim().split("\n", 1)[0];
    const time = new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
    return `${title.slice(0, 40)} · ${time}`;
  }

  function list() {
    const drafts = earlier();
    for (const select of [menu, bin]) {
      const options = drafts.map((draft) => Object.assign(new Option(label(draft)), { draft: draft.text }));
      select.replaceChildren(select.options[0], ...options);
      select.selectedIndex = 0;
      select.hidden = !drafts.length;
    }
  }

  // A warning that the draft is unsaved outranks any other news.
  function say(news) {
    if (!note.classList.contains("unsaved")) note.textContent = news;
  }

  const holdPage = (event) => event.preventDefault();

  function save() {
    const stored = localStorage.getItem(CURRENT);
    const free = stored === null || stored === base || stored === seen || setAside(stored);
    if (!store(sessionStorage, CURRENT, seen)) sessionStorage.removeItem(CURRENT);
    const kept = free && store(localStorage, CURRENT, seen);
    if (kept) base = seen;
    note.textContent = kept ? "Saved in this browser." : "This browser has no room for it. Delete an earlier draft.";
    note.classList.toggle("unsaved", !kept);
    window[kept ? "removeEventListener" : "addEventListener"]("beforeunload", holdPage);
  }

  function keep(typed) {
    const text = storable(typed);
    if (seen === null || text === seen) return;
    if (replaced.delete(text)) setAside(seen);
    seen = text;
    save();
  }

  // Keeps what the editor now holds, if the author has changed it.
  function edited() {
    const now = currentText();
    if (seen === null || now === undefined || storable(now) === seen) return;
    keep(now);
    announce();
  }

  function goToLine(number) {
    const view = codeMirror();
    const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
    view.dispatch({ selection: { anchor: line.to, head: line.from }, scrollIntoView: true });
    view.focus();
  }

  function discard({ draft, text }) {
    if (confirm(`Delete “${text}” for good?`)) {
      localStorage.setItem(EARLIER, JSON.stringify(earlier().filter((other) => other.text !== draft)));
      if (note.classList.contains("unsaved")) save();
    }
    list();
  }

  // Each of these takes the editor's text, and gives the text that it should have.

  // `first` is for someone who has no draft.
  async function open(text, first = text) {
    if (seen !== null) return text;
    while (!codeMirror()) await new Promise((next) => setTimeout(next, 20));
    stock = first;
    // With several tabs open, a reload brings back this one's own.
    seen = base = sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT) ?? first;
    // It goes in as no edit, or Ctrl+Z would take it out again.
    fill(seen, { annotations: codeMirror().state.update({}).constructor.addToHistory.of(false) });
    return seen;
  }

  function replace(text, next, isStock = false) {
    next = next?.replace(/\r\n?/g, "\n"); // As the editor will hold it.
    if (!next || next === text) return text;
    keep(text);
    const before = storable(text);
    const undoable = setAside(before);
    if (!undoable && !confirm("This browser has no room to keep your draft. Replace it?")) return text;
    stock = isStock ? next : null;
    replaced.delete(next);
    keep(next);
    replaced.add(before);
    fill(next, { userEvent: "replace" }); // A step of its own for Ctrl+Z, even in the midst of typing.
    announce();
    if (undo) Object.assign(undo, { hidden: !undoable || !text.trim(), draft: text });
    if (undoable && text.trim()) say("Your draft was set aside.");
    return next;
  }

  function bringBack(text) {
    const next = replace(text, wanted);
    if (undo) undo.hidden = true;
    if (next !== text) say("The draft is back.");
    return next;
  }

  // An editor whose Undo must do more than bring a text back has its own, and passes `undoes: false`.
  function attach(frame, trigger, { undoes = true } = {}) {
    note = frame.querySelector("p");
    undo = undoes ? frame.querySelector("button") : null;
    [menu, bin] = frame.querySelectorAll("select");
    const ask = (text) => {
      wanted = text;
      trigger("submit");
    };
    undo?.addEventListener("click", () => ask(undo.draft));
    menu.addEventListener("change", () => {
      ask(menu.selectedOptions[0].draft);
      menu.selectedIndex = 0;
    });
    bin.addEventListener("change", () => discard(bin.selectedOptions[0]));
    // Gradio sends no event while the server is away, so typing is also read off CodeMirror itself.
    const typed = ({ target }) => {
      if (target.closest?.(`${editor} .cm-content`)) setTimeout(edited, 20);
    };
    for (const type of ["keydown", "input", "paste", "cut", "drop"]) addEventListener(type, typed, true);
    addEventListener("storage", ({ key }) => key === EARLIER && list());
    list();
  }

  const onEdit = (listener) => listeners.push(listener);

  return { attach, open, keep, edited, onEdit, replace, bringBack, say, text: currentText, goToLine };
};

lamplight.drafts = lamplight.keepDrafts("#editor", "draft");
// A guide that holds an endpoint's key is refused, and the key must not be stored meanwhile.
lamplight.guideDrafts = lamplight.keepDrafts("#guide-editor", "guide-draft", (text) =>
  text.replace(/((?:^|[{,])[ \t]*"?(?:api[ _-]?)?key"?[ \t]*:[ \t]*)[^\s,}]+/gim, "$1"));
