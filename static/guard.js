// Says why the page cannot start. This is JavaScript because it must work when Python does not.
"use strict";

const guard = {
  checked: Promise.resolve(), // that this page is of the newest release, if that matters

  fail(sentence) {
    if (document.body.dataset.state !== "loading") return;
    const line = Object.assign(document.createElement("p"), { className: "error" });
    line.textContent = sentence;
    document.getElementById("message").replaceChildren(line);
    document.body.dataset.state = "error";
  },

  blocked(what) {
    const host = new URL(document.getElementById("pyscript").src).host;
    guard.fail(
      `${what} could not be fetched from ${host}. Check your connection and reload. If your ` +
        "network blocks it, serve a local copy: python3 -m pyclassic serve --runtime DIR.",
    );
  },

  // Some failed downloads are only logged, so a slow start is looked into.
  async probe() {
    if (document.body.dataset.state !== "loading") return;
    const interpreters = [
      ["static/ui/pyscript.toml", ["micropython.wasm"]],
      ["pyscript.toml", ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]],
    ];
    const reachable = (url) => fetch(url, { method: "HEAD" }).then((r) => r.ok, () => false);
    for (const [config, files] of interpreters) {
      const text = await fetch(config).then((r) => r.text(), () => "");
      const address = text.match(/^interpreter = "(.+)"/m)?.[1];
      if (!address) return guard.fail(`The page’s own file ${config} is missing. Reload the page.`);
      const interpreter = new URL(address, location.href);
      for (const url of [interpreter, ...files.map((file) => new URL(file, interpreter))]) {
        if (!(await reachable(url))) return guard.blocked(url.pathname.split("/").pop());
      }
    }
  },
};
window.guard = guard;

let pyscriptFailed = false;
addEventListener("error", (event) => {
  if (event.target.id !== "pyscript") return;
  pyscriptFailed = true;
  if (document.readyState !== "loading") guard.blocked("PyScript");
}, true);
addEventListener("unhandledrejection", async (event) => {
  await guard.probe();
  guard.fail(`The page could not start (${event.reason?.message}). Reload it, or try another browser.`);
});

addEventListener("DOMContentLoaded", () => {
  if (location.protocol === "file:") {
    guard.fail(
      "A browser will not run this page from a file. In its folder, run " +
        "python3 -m pyclassic serve, and use the address that it prints.",
    );
  } else if (typeof WebAssembly !== "object") {
    guard.fail(
      "This page needs WebAssembly, which is missing or switched off here. " +
        "Use a current Chrome, Edge, Firefox or Safari, outside any lockdown mode.",
    );
  } else if (pyscriptFailed) {
    guard.blocked("PyScript");
  }
  setTimeout(guard.probe, 15_000);
  setTimeout(() => guard.fail(
    "Python has not started after three minutes. It is still trying; if your connection is " +
      "not just slow, reload the page.",
  ), 180_000);
});
