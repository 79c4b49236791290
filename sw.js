// Keeps a whole copy of the site, so that the page starts offline and never mixes two releases.
//
// Every file is served from one snapshot. Each visit takes a new snapshot in the background, which
// replaces the old one only if it is complete; open pages are then told. No version number is
// involved, so a deploy and a developer's edit are the same thing.
"use strict";

const ROOT = registration.scope;
const CACHE = `pyclassic ${ROOT}`; // several sites may share one origin
const SNAPSHOT = `${ROOT}snapshot`;
const COMPILED = "pyclassic compiled"; // static/boot_cache.py fills it
const FILE_LIST = "static/files.json";

let current; // a promise of a Map from address to {type, bytes}, or of undefined if there is none

function stored() {
  current ??= caches.match(SNAPSHOT, { cacheName: CACHE }).then(async (response) => {
    if (!response) return undefined;
    // One entry holds it all, so replacing it is atomic: an index, a line break, then the bytes.
    const bytes = new Uint8Array(await response.arrayBuffer());
    let start = bytes.indexOf(10) + 1;
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
    return new Map(index.map(([address, type, size]) => [
      address, { type, bytes: bytes.subarray(start, (start += size)) },
    ]));
  });
  return current;
}

async function store(snapshot) {
  const index = [...snapshot].map(([address, file]) => [address, file.type, file.bytes.length]);
  const parts = [`${JSON.stringify(index)}\n`, ...[...snapshot.values()].map((file) => file.bytes)];
  await (await caches.open(CACHE)).put(SNAPSHOT, new Response(new Blob(parts)));
  current = Promise.resolve(snapshot);
}

async function download(address) {
  const response = await fetch(ROOT + address, { cache: "no-cache" }); // hosts cache for minutes
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return [address, { type: response.headers.get("Content-Type") ?? "", bytes }];
}

const textOf = (file) => new TextDecoder().decode(file.bytes);

async function downloadAll() {
  const [, list] = await download(FILE_LIST);
  return new Map(await Promise.all(JSON.parse(textOf(list)).site.map(download)));
}

function same(one, other) {
  return one?.size === other.size && [...other].every(([address, { bytes }]) => {
    const twin = one.get(address)?.bytes;
    return twin?.length === bytes.length && twin.every((byte, i) => byte === bytes[i]);
  });
}

// The runtime's addresses carry their versions, so a copy is good for ever. Returns them all.
async function keepRuntime(snapshot) {
  const cache = await caches.open(CACHE);
  const keep = async (url) => (await cache.match(url)) ?? cache.add(url);
  const prefix = new URL(textOf(snapshot.get("index.html")).match(/src="([^"]*)npm\/@pyscript/)[1], ROOT);
  const { core, lock, packages } = JSON.parse(textOf(snapshot.get(FILE_LIST)));
  const lockUrl = new URL(lock, prefix);
  await keep(lockUrl);
  const known = (await (await cache.match(lockUrl)).json()).packages;
  const needed = new Set(packages); // it grows while it is walked
  for (const name of needed) {
    for (const other of known[name].depends) needed.add(other.toLowerCase().replace(/[_.]/g, "-"));
  }
  const wheels = [...needed].map((name) => new URL(known[name].file_name, lockUrl));
  const urls = [lockUrl, ...core.map((path) => new URL(path, prefix)), ...wheels].map(String);
  await Promise.all(urls.map(keep));
  return urls;
}

async function dropAllBut(urls) {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (!urls.includes(request.url)) await cache.delete(request);
}

// Returns whether the copy has changed.
async function refresh() {
  const old = await stored();
  let [earlier, fresh] = [old, await downloadAll()];
  if (same(old, fresh)) return false;
  // A deploy may land half way through a download, so believe only two in a row that agree.
  for (let tries = 0; !same(earlier, fresh); tries++) {
    if (tries === 3) throw new Error("the site keeps changing");
    [earlier, fresh] = [fresh, await downloadAll()];
  }
  try {
    const runtime = await keepRuntime(fresh);
    await store(fresh);
    await dropAllBut([SNAPSHOT, ...runtime]);
  } catch (error) {
    if (!old || error.name !== "QuotaExceededError") throw error;
    // With no room for the new release, go back to the network rather than stay on the old one.
    await caches.delete(CACHE);
    current = undefined;
  }
  for (const page of old ? await clients.matchAll() : []) page.postMessage("outdated");
  return Boolean(old);
}

let refreshing = Promise.resolve(false);
let hurry = () => {};

// Checking every file would slow the page's start, so it waits until the page asks. One that never
// does is broken, and needs the next release most of all.
function refreshSoon() {
  hurry();
  const asked = new Promise((resolve) => setTimeout((hurry = resolve), 20_000));
  refreshing = Promise.all([refreshing, asked]).then(refresh)
    .catch((error) => console.info("Kept as it is:", error));
  return refreshing;
}

async function answer(request) {
  const url = request.url.replace(/[?#].*/, "");
  const address = url.startsWith(ROOT) ? url.slice(ROOT.length) || "index.html" : null;
  if (address === "is-outdated") {
    hurry();
    return Response.json(Boolean(await refreshing));
  }
  const file = (await stored())?.get(address);
  if (file) return new Response(file.bytes, { headers: { "Content-Type": file.type } });
  const kept = (cacheName) => caches.match(url, { cacheName });
  return (await kept(COMPILED)) ?? (await kept(CACHE)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(refresh().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.waitUntil(refreshSoon());
  event.respondWith(answer(event.request));
});
