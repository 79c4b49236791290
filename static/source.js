// Shows one of the package's own files. A plain link to a .py file would only download it.
"use strict";

const file = `pyclassic/${location.hash.slice(1)}`;
const isOurs = /^pyclassic(\/\w+)+\.py$/.test(file);
const missing = "pyclassic has no such file.";

document.querySelector("h1").textContent = document.title = isOurs ? file : "Source";
(isOurs ? fetch(`../${file}`) : Promise.reject())
  .then((response) => (response.ok ? response.text() : missing), () => missing)
  .then((text) => (document.querySelector("pre").textContent = text));
addEventListener("hashchange", () => location.reload());
