// The Explorer's agent, speed and step limit, and the buttons that use them.
lamplight.controls = (frame, ask) => {
  const [agent, speed, limit] = ["agent", "speed", "limit"].map((name) => frame.querySelector(`[name="${name}"]`));
  const values = () => ({ agent: agent.value, speed: speed.value, limit: limit.value });
  const kept = lamplight.stored.get("explorer", {});
  let suited = "";
  if ([...agent.options].some((option) => option.value === kept.agent)) {
    [suited, agent.value, speed.value, limit.value] = [kept.game, kept.agent, kept.speed, kept.limit];
  }
  const keep = () => lamplight.stored.set("explorer", { game: suited, ...values() });

  const title = frame.querySelector('[data-panel="game"]');
  // The game on the board, and the one that was asked for in its place. Both go with each command.
  const games = (frame.games = { shown: "", awaited: "" });
  let playsOnArrival = false;
  const setMeanwhile = new Set();
  lamplight.parts.whenever(title, () => {
    const game = title.firstElementChild?.dataset;
    if (!game || game.name === games.shown) return;
    const wasAwaited = game.name === games.awaited;
    // Each game brings its own agent and step limit. What the visitor sets after choosing it stays.
    for (const [control, value] of game.name === suited ? [] : [[agent, game.agent], [limit, game.steps]]) {
      if (!(wasAwaited && setMeanwhile.has(control))) control.value = value;
    }
    [suited, games.shown, games.awaited] = [game.name, game.name, ""];
    keep();
    if (wasAwaited && playsOnArrival) ask.agent({ action: "run", ...values() });
  });

  for (const control of [agent, speed, limit]) {
    control.addEventListener("input", () => {
      setMeanwhile.add(control);
      keep();
    });
  }
  for (const control of [agent, speed]) control.addEventListener("input", () => ask.adjust(values()));
  frame.addEventListener("click", ({ target }) => {
    const { agentAction, adjust, game, thenPlay } = target.closest("button")?.dataset ?? {};
    if (agentAction) ask.agent({ action: agentAction, ...values() });
    if (adjust) ask.adjust({ action: adjust });
    if (game && game !== games.shown) {
      [games.awaited, playsOnArrival] = [game, thenPlay !== undefined];
      setMeanwhile.clear();
      frame.send({ action: "choose", game });
    }
  });
  lamplight.solver(frame, (action) => ask.solver({ action, ...values() }));
};
