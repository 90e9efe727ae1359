// Made by retro web, which replaces this file.
//
// Retro Solitaire's service worker. It keeps one whole release: the page, which holds all of the
// game, and the engine that the page names. An engine's address changes whenever its bytes do.

const PAGE = registration.scope;
const CACHE = `retro ${PAGE}`; // Other sites may share the origin.
const EXTRAS = ["manifest.webmanifest", "icon-192.png", "icon-512.png"].map(absolute);
const PATIENCE = 2000; // Milliseconds that a start waits for a newer release.

function absolute(address) {
  return new URL(address, PAGE).href;
}

// The response in our own cache, if there is one.
function kept(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

// The addresses of the engine's files, as the text of a page lists them.
function engineOf(page) {
  const list = page.match(/<script id="engine".*?>(.*?)<\/script>/);
  if (!list) return [];
  return Object.keys(JSON.parse(list[1])).map(absolute);
}

// Some hosts answer for a missing file with a page.
function isTheFile(response) {
  const type = response.headers.get("Content-Type") ?? "";
  return response.ok && !type.includes("html");
}

// Puts a file in our cache. A refusal may have come from the browser's cache, which would give it
// for ever, so then the server itself is asked.
async function keep(cache, address, cacheMode) {
  let response = await fetch(address, { cache: cacheMode });
  if (!isTheFile(response)) response = await fetch(address, { cache: "reload" });
  if (!isTheFile(response)) throw new Error(`${address} is missing`);
  await cache.put(address, response);
}

async function keepEngineFile(cache, address) {
  if (await kept(address)) return;
  await keep(cache, address, "force-cache");
}

// The page is stored last, so that a release that arrives in part changes nothing.
async function keepRelease(cache, page) {
  const engine = engineOf(page).map((address) => keepEngineFile(cache, address));
  const extras = EXTRAS.map((address) => keep(cache, address, "no-cache"));
  await Promise.all([...engine, ...extras]);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await cache.put(PAGE, new Response(page, { headers }));
}

async function deleteAllBut(cache, needed) {
  for (const request of await cache.keys()) {
    if (!needed.includes(request.url)) await cache.delete(request);
  }
}

async function publishedPage() {
  const response = await fetch(`${PAGE}index.html`, { cache: "no-cache" });
  const page = await response.text();
  if (!response.ok || !page.includes("</html>")) throw new Error("The page is missing or cut short");
  return page;
}

async function keptPage() {
  const response = await kept(PAGE);
  return response ? response.text() : "";
}

// Brings our cache up to the release on the server. If another site is there now, it gives way.
async function update() {
  const page = await publishedPage();
  const previous = await keptPage();
  if (page === previous) return;
  if (engineOf(page).length === 0) {
    await caches.delete(CACHE);
    await registration.unregister();
    return;
  }
  const cache = await caches.open(CACHE);
  await keepRelease(cache, page);
  // The previous release may be starting at this moment, so its engine stays until the next.
  await deleteAllBut(cache, [PAGE, ...EXTRAS, ...engineOf(page), ...engineOf(previous)]);
}

// The page to start with: the newest release if that arrives in time, or else the one kept.
async function pageToStart(event) {
  const updated = update().catch(() => {});
  event.waitUntil(updated);
  const outOfPatience = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  await Promise.race([updated, outOfPatience]);
  return kept(PAGE);
}

// A file that we keep. For WebAssembly the browser's own copy is preferred, since Chromium files
// what it compiled on the first visit beside that one.
async function keptFile(address) {
  const ours = await kept(address);
  if (!ours || !address.endsWith(".wasm")) return ours;
  try {
    const browsers = await fetch(address, { cache: "only-if-cached", mode: "same-origin" });
    return isTheFile(browsers) ? browsers : ours;
  } catch {
    return ours;
  }
}

function isOurPage(url) {
  const [address] = url.split(/[?#]/);
  return address === PAGE || address === `${PAGE}index.html`;
}

// Answers with the response that is found or, if none is, from the network.
function answer(event, finding) {
  event.respondWith(finding.then((response) => response ?? fetch(event.request)));
}

addEventListener("install", (event) => event.waitUntil(update().then(() => skipWaiting())));

addEventListener("fetch", (event) => {
  const { url, mode, method } = event.request;
  if (method !== "GET") return;
  if (mode !== "navigate") answer(event, keptFile(url));
  else if (isOurPage(url)) answer(event, pageToStart(event));
});
