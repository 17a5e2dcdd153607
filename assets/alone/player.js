// A player's terminal. Each request is answered with lines of JSON, which have the panels to patch.
(() => {
  const RETRY_MS = 3000;
  const props = {};
  let paint;
  let inOrder = Promise.resolve();
  const frame = lamplight.attach(document.querySelector("#player"), props, (_, given) => (paint = given), (_, data) => send(data));
  const input = frame.querySelector(".line input");

  class Refused extends Error {}

  function tell(notice) {
    frame.show({ notice: Object.assign(document.createElement("p"), { textContent: notice }).innerHTML });
  }

  async function follow(route, body = {}) {
    const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const answer = await fetch(`${location.pathname}/${route}`, options);
    if (!answer.ok) throw new Refused((await answer.json()).error);
    const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (unread + part.value).split("\n");
      unread = lines.pop();
      for (props.value of lines) paint();
    }
  }

  // Draws the game as the server has it, and tries until the server is back.
  async function arrive() {
    for (;;) {
      try {
        return await follow("arrive");
      } catch (error) {
        if (error instanceof Refused) return tell(error.message);
        tell("The server can’t be reached. Your game goes on when it is back.");
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  function send({ action, command }) {
    if (action === "new" && !confirm("Leave this game, and start again from the beginning?")) return;
    inOrder = inOrder.then(() => (action ? follow(action) : follow("line", { command }))).catch((error) => {
      input.value ||= command ?? "";
      return error instanceof Refused ? tell(error.message) : arrive();
    });
  }

  // On a phone, the keyboard would cover the opening.
  if (matchMedia("(pointer: fine)").matches) {
    new MutationObserver((_, observer) => (input.focus(), observer.disconnect())).observe(input, { attributeFilter: ["disabled"] });
  }
  inOrder = arrive();
})();
