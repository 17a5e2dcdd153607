// A tab that fills the screen needs to know how much of it the masthead and the tabs' row take.
lamplight.measureTop = () => {
  const row = document.querySelector("#tabs > .tab-wrapper");
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--top", `${row.getBoundingClientRect().bottom + scrollY}px`);
  }).observe(document.querySelector("#masthead"));
};

// The visitor's last choice of a tab: its own button, or one that leads to it once the server has answered.
// It is noted at the click itself, since Gradio runs an event's script some time later.
lamplight.lastWayToTab = null;
addEventListener("click", ({ target }) => {
  lamplight.lastWayToTab = target.closest("#tabs > .tab-wrapper button, .leads-to-tab") ?? lamplight.lastWayToTab;
}, true);

lamplight.openTab = (id) => {
  const tabs = [...document.querySelectorAll('#tabs [role="tab"]')];
  tabs.find((tab) => tab.dataset.tabId === id)?.click();
};

// Goes where the button `to-ID` leads, unless the visitor has chosen another way since pressing it.
lamplight.followToTab = (id) => {
  if (lamplight.lastWayToTab?.id === `to-${id}`) lamplight.openTab(id);
};

// Gradio reloads the page after a restart of the server. The visitor comes back to the same tab.
lamplight.returnToTab = () => {
  if (!lamplight.lastWayToTab) lamplight.openTab(sessionStorage.getItem("lamplight-tab"));
  addEventListener("pagehide", () => {
    const open = document.querySelector('#tabs [role="tab"][aria-selected="true"]');
    sessionStorage.setItem("lamplight-tab", open?.dataset.tabId);
  });
};
