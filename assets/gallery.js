// The gallery of games. It is filled each time that it opens, since the host may have added one.
lamplight.gallery = (frame) => {
  const { element } = lamplight.parts;
  const menu = frame.querySelector("[data-gallery]");
  const [worlds, stories, fetching, news] = ["worlds", "stories", "fetch", "gallery-news"].map((name) =>
    menu.querySelector(`[data-${name}]`),
  );

  function tile({ name, title, about, shows }) {
    const made = element("button", "game", element("b", "", title), element("span", "", about), element("em", "", shows));
    made.dataset.game = name;
    made.ariaCurrent = name === menu.querySelector("[data-name]")?.dataset.name;
    return Object.assign(made, { type: "button" });
  }

  function show(offer) {
    worlds.replaceChildren(...offer.worlds.map(tile));
    stories.replaceChildren(...offer.stories.map(tile));
    if (!offer.stories.length && !offer.to_fetch.length) stories.append(element("p", "quiet", "The host has no stories yet."));
    fetching.hidden = !offer.to_fetch.length;
    fetching.elements.name.replaceChildren(...offer.to_fetch.map((story) => new Option(`${story.title}: ${story.about}`, story.name)));
    fetching.querySelector("p").textContent = offer.copyright;
  }

  async function load(route, options) {
    const answer = await fetch(route, options).then((answer) => answer.json()).catch(() => null);
    news.textContent = answer ? (answer.error ?? answer.notice) : "The server can’t be reached.";
    if (answer && !answer.error) show(answer);
  }

  menu.addEventListener("toggle", () => menu.open && load("api/gallery"));
  fetching.addEventListener("submit", (event) => {
    event.preventDefault();
    news.textContent = "Fetching…";
    load(`api/gallery/fetch?${new URLSearchParams(new FormData(fetching))}`, { method: "POST" });
  });
  menu.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-game]")) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
};
