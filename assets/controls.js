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
  let shown = "";
  let playOnArrival = "";
  lamplight.parts.whenever(title, () => {
    const game = title.firstElementChild?.dataset;
    if (!game || game.name === shown) return;
    shown = game.name;
    // Each game brings its own agent and step limit. What the visitor then sets stays until the next game.
    if (game.name !== suited) [suited, agent.value, limit.value] = [game.name, game.agent, game.steps];
    keep();
    if (playOnArrival === game.name) ask.agent({ action: "run", ...values() });
    playOnArrival = "";
  });

  for (const control of [agent, speed, limit]) control.addEventListener("input", keep);
  for (const control of [agent, speed]) control.addEventListener("input", () => ask.adjust(values()));
  frame.addEventListener("click", ({ target }) => {
    const { agentAction, adjust, solver, game, thenPlay } = target.closest("button")?.dataset ?? {};
    if (agentAction) ask.agent({ action: agentAction, ...values() });
    if (adjust) ask.adjust({ action: adjust });
    if (solver) ask.solver({ action: solver, ...values() });
    if (game && game !== shown) {
      playOnArrival = thenPlay === undefined ? "" : game;
      frame.send({ action: "choose", game });
    }
  });
};
