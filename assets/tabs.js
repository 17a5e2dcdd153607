// Gradio reloads the page after a restart of the server. The visitor comes back to the same tab.
lamplight.returnToTab = () => {
  const id = sessionStorage.getItem("lamplight-tab");
  const tabs = [...document.querySelectorAll('#tabs [role="tab"]')];
  tabs.find((tab) => tab.dataset.tabId === id)?.click();
  addEventListener("pagehide", () => {
    const open = document.querySelector('#tabs [role="tab"][aria-selected="true"]');
    sessionStorage.setItem("lamplight-tab", open?.dataset.tabId);
  });
};
