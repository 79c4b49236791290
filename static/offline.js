// The page's side of the service worker, sw.js.
"use strict";

const isLive = () => document.body.hasAttribute("data-live");

try {
  navigator.serviceWorker.addEventListener("message", (event) => {
    if (event.data !== "outdated") return;
    // A page that is still loading could get a mix of two releases, and has nothing to lose.
    if (!isLive()) return location.reload();
    dispatchEvent(new Event("outdated"));
  });

  // Whoever reloads wants the newest, so the first picture waits a while for the check to end.
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (reloaded && navigator.serviceWorker.controller) {
    guard.checked = new Promise((resolve) => {
      setTimeout(resolve, 30_000);
      fetch("is-outdated").then((reply) => reply.json()).then((is) => is || resolve(), resolve);
    });
  }

  // Only once the first picture is up, so that keeping or checking a copy does not slow it down.
  new MutationObserver((_, observer) => {
    observer.disconnect();
    if (navigator.serviceWorker.controller) fetch("is-outdated").catch(console.info);
    navigator.serviceWorker.register("sw.js").catch((error) => console.info(error));
  }).observe(document.body, { attributeFilter: ["data-live"] });
} catch {
  // Plain http, or storage that is forbidden: the page works, but not offline.
}
