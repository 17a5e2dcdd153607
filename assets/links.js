// The menu of the links that this browser has made. It is filled each time that it opens.
lamplight.links = (frame, call, report) => {
  const { element, button, when } = lamplight.parts;
  const menu = frame.querySelector("[data-links]");
  const [make, list] = [menu.querySelector("[data-make]"), menu.querySelector("[data-list]")];
  const post = (route, news) => report(call(route, { method: "POST" }).then(([body]) => (show(body), news)), { keepOpen: true });
  const anchor = (text, href) => Object.assign(element("a", "", text), { href, target: "_blank" });

  // Over plain HTTP on a LAN there is no navigator.clipboard.
  function copy(address, chip) {
    getSelection().selectAllChildren(address);
    if (document.execCommand("copy")) chip.textContent = "Copied";
  }

  function row({ token, title, made, players, withdrawn, address }) {
    const facts = [`${players} ${players === 1 ? "player" : "players"}`, when(made), withdrawn && "withdrawn"];
    const about = element("span", "", element("b", "", title), " ", element("span", "quiet", facts.filter(Boolean).join(" · ")));
    const transcripts = anchor("Transcripts", `links/${token}`);
    if (withdrawn) {
      const remove = button("Delete", `Delete the link to ${title}`, () => {
        if (confirm(`Delete the link to ${title} and all its transcripts for good?`)) post(`links/${token}/delete`, "Deleted.");
      });
      return element("li", "", about, element("span", "actions", transcripts, remove));
    }
    const withdraw = button("Withdraw", `Withdraw the link to ${title}`, () => {
      if (confirm(`Withdraw the link to ${title}? Its players can’t go on. You keep their transcripts.`)) post(`links/${token}/withdraw`, "Withdrawn.");
    });
    const shown = element("code", "", address);
    const copier = button("Copy", `Copy the link to ${title}`, ({ target }) => copy(shown, target));
    return element("li", "", about, shown, element("span", "actions", copier, anchor("QR code", `links/${token}/code`), transcripts, withdraw));
  }

  function show(body) {
    const { links, only_here } = JSON.parse(body);
    list.replaceChildren(element("ul", "", ...links.map(row)));
    if (only_here && links.some((link) => !link.withdrawn)) {
      list.prepend(element("p", "notice", "Only this machine can open these addresses. For others, start Lamplight with --lan."));
    }
  }

  make.addEventListener("click", () => {
    make.disabled = true;
    post("links", "").then(() => (make.disabled = false));
  });
  // The list brings the cookie that the links will belong to, so none is made before it has come.
  menu.addEventListener("toggle", () => {
    make.disabled = true;
    if (!menu.open) return list.replaceChildren();
    call("links").then(([body]) => (show(body), (make.disabled = false)), (error) => report(Promise.reject(error)));
  });
};
