// The Explorer's dashboard. `ask` has a function for each event that the server listens to.
lamplight.board = (frame, watch, ask) => {
  lamplight.controls(frame, ask);
  lamplight.gallery(frame);
  lamplight.keepUp(frame, watch, ask.follow);
  lamplight.dock(frame);

  // A game opens without its par, which may take the solver a while.
  const wanted = frame.querySelector('[data-panel="par-wanted"]');
  lamplight.parts.whenever(wanted, () => wanted.textContent && ask.parWanted());
};
