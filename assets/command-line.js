// A line to type in. Its earlier commands outlast a reload, and come back by key or by button.
lamplight.commandLine = (form, send) => {
  const MOST = 50;
  const input = form.querySelector("input");
  const key = `history-${input.getAttribute("aria-label")}`;
  let history = lamplight.stored.get(key, []);
  let position = history.length;
  let draft = "";

  function recall(next) {
    if (position === history.length) draft = input.value;
    position = Math.max(0, Math.min(history.length, next));
    input.value = history[position] ?? draft;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const command = input.value.trim();
    if (!command && !form.closest("#board, .terminal")?.querySelector("[data-enter]")) return;
    if (command && history.at(-1) !== command) history = [...history, command].slice(-MOST);
    lamplight.stored.set(key, history);
    position = history.length;
    input.value = "";
    send({ command });
  });
  input.addEventListener("keydown", (event) => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    recall(position + move);
  });
  // With one button there is no way down, so it goes round.
  form.querySelector(".recall").addEventListener("click", () => recall(position ? position - 1 : history.length));
  // A phone's keyboard would close when a button took the focus.
  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }
};
