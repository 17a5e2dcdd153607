// Hint, Solve and the buttons of the solver's card.
lamplight.solver = (frame, ask) => {
  const card = frame.querySelector('[data-panel="solver"]');
  card.tabIndex = -1;
  let isAwaited = false;

  frame.addEventListener("click", ({ target, detail }) => {
    const action = target.closest("[data-solver]")?.dataset.solver;
    // The second click of a double would land on the next button, and give away more of a hint.
    if (!action || detail > 1) return;
    isAwaited = ["hint", "solve"].includes(action);
    // The button is about to go, and a keyboard user shouldn't be sent back to the top.
    if (action === "close") frame.querySelector('[data-solver="hint"]').focus({ preventScroll: true });
    else if (!isAwaited) card.focus({ preventScroll: true });
    ask(action);
  });

  // On a phone the card opens out of sight.
  new MutationObserver(() => {
    if (!isAwaited || !card.firstChild) return;
    isAwaited = false;
    card.scrollIntoView({ block: "nearest" });
  }).observe(card, { childList: true, subtree: true });
};
