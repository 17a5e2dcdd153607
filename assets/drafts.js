// The Worlds tab's text stays in this browser, and whatever takes its place sets it aside first.
lamplight.drafts = (() => {
  const [CURRENT, EARLIER] = ["lamplight-draft", "lamplight-earlier-drafts"];
  const [MOST_DRAFTS, MOST_CHARACTERS] = [20, 2e6];
  let note, undo, menu;
  let seen = null; // This tab's text; null until the tab has opened.
  let stock = null; // A text that one click would bring again, such as an example.
  let wanted = null;

  const earlier = () => JSON.parse(localStorage.getItem(EARLIER) ?? "[]");

  // False when the browser has no room. An older text is then removed, since it would mislead.
  function store(storage, text) {
    try {
      storage.setItem(CURRENT, text);
      return true;
    } catch {
      storage.removeItem(CURRENT);
      return false;
    }
  }

  function setAside(text) {
    if (!text.trim()) return true;
    // Browsing the examples must not push anyone's own work off the list.
    const others = earlier().filter((draft) => draft.text !== text && !draft.stock);
    let size = 0;
    const kept = [{ text, at: Date.now(), stock: text === stock }, ...others]
      .filter((draft, index) => !index || (size += draft.text.length) <= MOST_CHARACTERS)
      .slice(0, MOST_DRAFTS);
    try {
      localStorage.setItem(EARLIER, JSON.stringify(kept));
    } catch {
      return false;
    }
    list();
    return true;
  }

  function list() {
    const options = earlier().map(({ text, at }) => {
      const title = text.match(/^\s*"?title"?:\s*["']?(.*?)["',]*$/im)?.[1] || text.trim().split("\n", 1)[0];
      const time = new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
      return Object.assign(new Option(`${title.slice(0, 40)} · ${time}`), { draft: text });
    });
    menu.replaceChildren(new Option("Earlier drafts"), ...options);
    menu.hidden = !options.length;
  }

  const holdPage = (event) => event.preventDefault();

  function keep(text) {
    if (seen === null || text === seen) return;
    const stored = localStorage.getItem(CURRENT);
    if (stored !== null && stored !== seen) setAside(stored); // Another tab wrote it.
    seen = text;
    store(sessionStorage, text);
    const kept = store(localStorage, text);
    note.textContent = kept ? "Saved in this browser." : "This browser has no room for it. Download it.";
    note.classList.toggle("unsaved", !kept);
    window[kept ? "removeEventListener" : "addEventListener"]("beforeunload", holdPage);
  }

  // Each of these takes the editor's text, and gives the text that it should have.

  function open(text) {
    if (seen !== null) return text;
    stock = text;
    // With several tabs open, a reload brings back this one's own.
    return (seen = sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT) ?? text);
  }

  function replace(text, next, isStock = false) {
    if (!next || next === text) return text;
    keep(text);
    const undoable = setAside(text);
    if (!undoable && !confirm("This browser has no room to keep your draft. Replace it?")) return text;
    stock = isStock ? next : null;
    keep(next);
    undo.hidden = !undoable || !text.trim();
    undo.draft = text;
    if (!undo.hidden && !note.classList.contains("unsaved")) note.textContent = "Your draft was set aside.";
    return next;
  }

  function bringBack(text) {
    const next = replace(text, wanted);
    undo.hidden = true;
    if (next !== text && !note.classList.contains("unsaved")) note.textContent = "The draft is back.";
    return next;
  }

  function attach(frame, trigger) {
    [note, undo, menu] = ["p", "button", "select"].map((tag) => frame.querySelector(tag));
    const ask = (text) => {
      wanted = text;
      trigger("submit");
    };
    undo.addEventListener("click", () => ask(undo.draft));
    menu.addEventListener("change", () => {
      ask(menu.selectedOptions[0].draft);
      menu.selectedIndex = 0;
    });
    // Gradio sends no event while the server is away, so typing is also read off CodeMirror itself.
    const typed = ({ target }) => {
      const view = target.closest?.("#editor .cm-content")?.cmTile?.root.view;
      if (view) setTimeout(() => keep(view.state.doc.toString()), 20);
    };
    for (const type of ["keydown", "input", "paste", "cut", "drop"]) addEventListener(type, typed, true);
    addEventListener("storage", ({ key }) => key === EARLIER && list());
    list();
  }

  return { attach, open, keep, replace, bringBack };
})();
