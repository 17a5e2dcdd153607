// The gallery of games. It is brought up to date each time that it opens, since the host may have
// added one. The visitor may be using it by then, so what hasn't changed is left alone.
lamplight.gallery = (frame) => {
  const { answerOf, element } = lamplight.parts;
  const menu = frame.querySelector("[data-gallery]");
  const [worlds, stories, fetching, news] = ["worlds", "stories", "fetch", "gallery-news"].map((name) =>
    menu.querySelector(`[data-${name}]`),
  );
  const [choice, fetchButton] = fetching.elements;

  function tile({ name, title, about, shows }) {
    const made = element("button", "game", element("b", "", title), element("span", "", about), element("em", "", shows));
    made.dataset.game = made.dataset.key = name;
    made.ariaCurrent = name === menu.querySelector("[data-name]")?.dataset.name;
    return Object.assign(made, { type: "button" });
  }

  function option({ name, title, about }) {
    const made = new Option(`${title}: ${about}`, name);
    made.dataset.key = name;
    return made;
  }

  const fill = (parent, children) => lamplight.morphChildren(parent, element("div", "", ...children));

  function show(offer) {
    const hasStories = offer.stories.length || offer.to_fetch.length;
    const notice = offer.notice || (hasStories ? "" : "The host has no stories yet.");
    fill(worlds, offer.worlds.map(tile));
    fill(stories, [...offer.stories.map(tile), ...(notice ? [element("p", "quiet", notice)] : [])]);
    fill(choice, offer.to_fetch.map(option));
    fetching.hidden = !offer.to_fetch.length;
    fetching.querySelector("p").textContent = offer.copyright;
  }

  // Shows the offer that a route answers with, or else its error. True if there was an offer.
  async function load(route, options) {
    const answer = await answerOf(route, options);
    if (answer.error) news.textContent = answer.error;
    else show(answer);
    return !answer.error;
  }

  menu.addEventListener("toggle", () => {
    if (!menu.open) return;
    if (!fetchButton.disabled) news.textContent = "";
    load("api/gallery");
  });
  fetching.addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = choice.value;
    [news.textContent, fetchButton.disabled] = [`Fetching ${name}…`, true];
    const arrived = await load(`api/gallery/fetch?${new URLSearchParams({ name })}`, { method: "POST" });
    if (arrived) news.textContent = `Fetched ${name}. It is among the stories above.`;
    fetchButton.disabled = false;
  });
  menu.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-game]")) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
};
