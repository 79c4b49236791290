// Fetches the package's files while Pyodide is still starting; PyScript's own [files] would wait
// for it. This is JavaScript so that megabytes of text need not pass through MicroPython.
"use strict";

window.fetchPackage = async () => {
  async function text(address) {
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) throw new Error(address);
    return response.text();
  }
  const { site } = JSON.parse(await text("static/files.json"));
  const addresses = site.filter((address) => address.startsWith("pyclassic/"));
  return Promise.all(addresses.map(async (address) => [address, await text(address)]));
};
