// Retro Solitaire's service worker. It keeps one whole release: the page, which holds all of the
// game, and the engine that the page names. An engine's address changes whenever its bytes do.

const PAGE = registration.scope;
const CACHE = `retro ${PAGE}`; // Other sites may share the origin.
const EXTRAS = ["manifest.webmanifest", "icon-192.png", "icon-512.png"];
const PATIENCE = 2000; // Milliseconds that a start waits for a newer release.

const absolute = (address) => new URL(address, PAGE).href;
const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

function engineOf(page = "") {
  const list = page.match(/<script id="engine".*?>(.*?)<\/script>/)?.[1] ?? "{}";
  return Object.keys(JSON.parse(list)).map(absolute);
}

async function keep(cache, address, mode) {
  const response = await fetch(address, { cache: mode });
  // Some hosts answer for a missing file with a page.
  if (!response.ok || response.headers.get("Content-Type")?.includes("html")) throw new Error(address);
  await cache.put(address, response);
}

// The page is stored last, so that a release that arrives in part changes nothing.
async function update() {
  const response = await fetch(`${PAGE}index.html`, { cache: "no-cache" });
  const [page, before] = [await response.text(), await (await kept(PAGE))?.text()];
  if (!response.ok || !page.includes("</html>")) throw new Error("The page is missing or cut short");
  if (page === before) return;
  const engine = engineOf(page);
  if (!engine.length) return Promise.all([caches.delete(CACHE), registration.unregister()]); // Another site is here now.

  const cache = await caches.open(CACHE);
  await Promise.all([
    ...engine.map(async (address) => (await kept(address)) || keep(cache, address, "force-cache")),
    ...EXTRAS.map((address) => keep(cache, address, "no-cache")),
  ]);
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  // The release before may be starting at this moment, so its engine stays until the next.
  const needed = [PAGE, ...EXTRAS.map(absolute), ...engine, ...engineOf(before)];
  for (const { url } of await cache.keys()) if (!needed.includes(url)) await cache.delete(url);
}

async function start(event) {
  const updated = update().catch(() => {});
  event.waitUntil(updated);
  await Promise.race([updated, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  return kept(PAGE);
}

// Chromium files what it compiled on the first visit beside the HTTP cache's copy, not beside ours.
async function stored(url) {
  const ours = await kept(url);
  if (!ours || !url.endsWith(".wasm")) return ours;
  const theirs = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
  return theirs?.ok ? theirs : ours;
}

addEventListener("install", (event) => event.waitUntil(update().then(() => skipWaiting())));

addEventListener("fetch", (event) => {
  const { url, mode, method } = event.request;
  const starts = mode === "navigate" && [PAGE, `${PAGE}index.html`].includes(url.split(/[?#]/)[0]);
  if (method !== "GET" || (mode === "navigate" && !starts)) return;
  event.respondWith((starts ? start(event) : stored(url)).then((response) => response ?? fetch(event.request)));
});
