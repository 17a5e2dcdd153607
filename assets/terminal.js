// The Lighthouse tab: where its transcript opens, the Menu that holds its controls on a phone, and Another game.
lamplight.terminal = (frame) => {
  const header = frame.querySelector("header");
  const unfold = header.querySelector("[data-unfold]");
  const another = header.querySelector("[data-upload]");
  const [list, notice] = [another.querySelector("select"), another.querySelector("[data-games-notice]")];

  // A game with no move yet is read from its top. After that the transcript follows its end.
  const transcript = frame.querySelector(".transcript");
  new MutationObserver(() => {
    const unplayed = transcript.childElementCount === 1;
    transcript.dataset.follow = unplayed ? "entry" : "";
    transcript.scrollTop = unplayed ? 0 : transcript.scrollHeight;
  }).observe(transcript, { childList: true });

  const fold = () => (unfold.ariaExpanded = false);
  unfold.addEventListener("click", () => (unfold.ariaExpanded = unfold.ariaExpanded !== "true"));
  frame.addEventListener("submit", fold);
  frame.addEventListener("change", ({ target }) => target.type === "file" && fold());
  frame.addEventListener("click", (event) => event.composedPath().includes(header) || fold());

  // The list is filled each time that it opens, since the host may have added a game.
  another.addEventListener("toggle", async () => {
    if (!another.open) return list.replaceChildren();
    const offer = await lamplight.parts.answerOf("api/gallery");
    notice.textContent = offer.error ?? offer.notice;
    // An earlier answer may have filled it, and the visitor chosen, by now.
    if (offer.error || !another.open || list.length) return;
    const inHand = header.querySelector('[data-panel="game"]').textContent;
    // A notice says that stories can't be played here.
    const games = offer.notice ? offer.worlds : [...offer.worlds, ...offer.stories];
    list.replaceChildren(...games.map(({ label, name }) => new Option(label, name, false, name === inHand)));
  });
};
