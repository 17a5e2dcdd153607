// The menu of a session's stored games. It is filled each time that it opens.
lamplight.yourGames = (frame, call, report) => {
  const { element, button, when } = lamplight.parts;
  const menu = frame.querySelector("[data-your-games]");
  const list = menu.querySelector("[data-games-list]");
  const post = (route, id) => {
    const body = JSON.stringify({ id, session: frame.querySelector("[data-session]").dataset.session });
    return call(`games/${route}`, { method: "POST", headers: { "content-type": "application/json" }, body });
  };

  function describe(game) {
    const score = game.score === null ? "" : `score ${game.score}${game.max_score ? ` of ${game.max_score}` : ""}`;
    const size = game.bytes >= 1e6 ? `${Math.round(game.bytes / 1e6)} MB` : "";
    const outcome = game.outcome === "playing" ? "" : game.outcome;
    return [`${game.steps} ${game.steps === 1 ? "step" : "steps"}`, score, outcome, when(game.changed), size].filter(Boolean).join(" · ");
  }

  function row(game, own) {
    const about = element("span", "about", element("b", "", game.name), element("span", "quiet", describe(game)));
    const remove = button("Delete", `Delete ${game.name}`, () => {
      if (!confirm(`Delete ${game.name} (${describe(game)}) for good?`)) return;
      report(post("delete", game.id).then(([body]) => (show(body), "Deleted.")), { keepOpen: true });
    });
    const resume = button("Go back", `Go back to ${game.name}`, () => report(post("resume", game.id).then(() => "")));
    const action = game.in_hand ? element("span", "quiet", "In hand") : resume;
    return element("li", "", about, own ? action : "", remove);
  }

  function show(body) {
    const { games, full, others } = JSON.parse(body);
    const parts = [];
    if (full) parts.push(element("p", "notice", "The space for games is used up. Delete some to play on."));
    parts.push(element("p", "quiet", "Each game is kept from its first move, until you delete it."));
    if (games.length) parts.push(element("ul", "", ...games.map((game) => row(game, true))));
    if (others.length) {
      parts.push(element("p", "quiet", "Other visitors’ largest games, which only the host sees:"));
      parts.push(element("ul", "", ...others.map((game) => row(game, false))));
    }
    list.replaceChildren(...parts);
  }

  menu.addEventListener("toggle", () => {
    if (menu.open) call("games").then(([body]) => show(body), (error) => report(Promise.reject(error)));
    else list.replaceChildren();
  });
};
