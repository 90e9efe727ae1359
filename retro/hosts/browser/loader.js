// Fetches the engine with progress, starts the game on it, and has both kept for offline play.

const ENGINE_SIZES = JSON.parse(document.getElementById("engine").textContent); // By address.
const BAR_LENGTH = 20;
const KB = 1024;
const responses = new Map(); // A promise of one, by address.
const downloads = []; // How far each of those has come.
const missingAddresses = new Set();

const START = `
${quirks.PRELUDE}
import base64, bz2, io, js, sys, zipfile
packed = base64.b64decode(js.PACKED_GAME)
zipfile.ZipFile(io.BytesIO(bz2.decompress(packed))).extractall("/game")
sys.path.insert(0, "/game")
sys.dont_write_bytecode = True
from retro.hosts.browser.host import main
main()
`;

function missing(address) {
  missingAddresses.add(address);
  failToFetch();
}

// The browser may have cached the server's refusal of a file, so those are fetched anew first.
async function tryAgain() {
  responses.clear();
  const fetchAnew = async (address) => (await fetch(address, { cache: "reload" })).blob();
  await Promise.allSettled([...missingAddresses].map(fetchAnew));
  location.reload();
}

function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

// How many of its expected bytes a download has. It has them all only once it is whole.
function bytesDone({ received, expected, whole }) {
  return whole ? expected : Math.min(received, expected - 1);
}

function showProgress() {
  const received = total(downloads.map((download) => download.received));
  const expected = total(downloads.map((download) => download.expected));
  const done = total(downloads.map(bytesDone));
  const bar = "#".repeat(Math.floor((BAR_LENGTH * done) / expected)).padEnd(BAR_LENGTH, ".");
  document.getElementById("progress").textContent = `[${bar}] ${Math.floor(received / KB)} KB`;
  const failed = document.body.classList.contains("failed");
  if (done === expected && !failed) say("Starting Python");
}

// Reads a copy of the response to its end, and shows the progress as the bytes come.
async function follow(pendingResponse, expected) {
  const download = { received: 0, expected, whole: false };
  downloads.push(download);
  const response = await pendingResponse;
  if (!response.ok) throw new Error(response.url);
  const reader = response.clone().body.getReader();
  while (!download.whole) {
    const chunk = await reader.read();
    if (chunk.done) download.whole = true;
    else download.received += chunk.value.length;
    showProgress();
  }
}

function prefetchData(address, size) {
  const response = fetch(address);
  responses.set(address, response);
  follow(response, size).catch(() => missing(address));
}

function prefetchImage(address) {
  const image = new Image();
  image.onerror = () => missing(address);
  image.src = address;
}

function prefetchScript(address) {
  const link = document.createElement("link");
  link.rel = address.endsWith(".mjs") ? "modulepreload" : "preload";
  link.as = "script";
  link.href = address;
  link.onerror = () => missing(address);
  document.head.append(link);
}

// All at once: Pyxel and Pyodide would ask for each file only when they had the one before.
function prefetchEngine() {
  for (const [path, size] of Object.entries(ENGINE_SIZES)) {
    const address = new URL(path, location).href;
    if (address.endsWith(".png")) prefetchImage(address);
    else if (/pyodide[.\w]*js$/.test(address)) prefetchScript(address);
    else if (/\.(wasm|zip|whl|json|py)$/.test(address)) prefetchData(address, size);
  }
}

// Pyxel shows its prompt once the engine has started.
function checkForPrompt() {
  if (!document.getElementById("pyxel-prompt")) return;
  responses.clear();
  document.body.classList.remove("failed");
  say("Ready.");
  quirks.keepOffline("worker.js");
}

async function launch() {
  const pyxelsIcon = document.querySelector('link[rel="icon"]:not(#icon)');
  pyxelsIcon.remove();
  const screen = document.getElementById("pyxel-screen");
  new MutationObserver(checkForPrompt).observe(screen, { childList: true });
  try {
    await launchPyxel({ command: "run", script: START });
    noteThatTableMoved();
  } finally {
    failToRun(); // It does nothing if the game runs by now, or if a download has failed.
  }
}

const engineIsBesidePage = !Object.keys(ENGINE_SIZES)[0].includes("://");
document.getElementById("retry").onclick = tryAgain;
if (location.protocol === "file:" && engineIsBesidePage) {
  fail("This copy keeps its engine beside it, so it must be opened through a web server.");
} else {
  quirks.answerFetchesFrom(responses);
  prefetchEngine();
}
