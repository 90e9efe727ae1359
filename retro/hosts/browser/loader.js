// Fetches the engine with progress, starts the game on it, and has both kept for offline play.

const ENGINE = JSON.parse(document.getElementById("engine").textContent); // Bytes by address.
const BAR = 20;
const downloads = new Map();
const progress = new Map();

function showProgress() {
  let [got, done, all] = [0, 0, 0];
  for (const { bytes, size, whole } of progress.values()) {
    got += bytes;
    done += whole ? size : Math.min(bytes, size - 1);
    all += size;
  }
  const bar = "#".repeat(Math.floor((BAR * done) / all)).padEnd(BAR, ".");
  document.getElementById("progress").textContent = `[${bar}] ${got >> 10} KB`;
  if (done === all && !document.body.classList.contains("failed")) say("Starting Python");
}

async function count(download, size) {
  const file = { bytes: 0, size, whole: false };
  progress.set(download, file);
  const response = await download;
  if (!response.ok) throw new Error(response.url);
  const reader = response.clone().body.getReader();
  while (!file.whole) {
    const { value, done } = await reader.read();
    file.bytes += value?.length ?? 0;
    file.whole = done;
    showProgress();
  }
}

// All at once: Pyxel and Pyodide would ask for each file only when they had the one before.
function fetchEngine() {
  for (const [address, size] of Object.entries(ENGINE)) {
    const href = new URL(address, location).href;
    if (href.endsWith(".png")) {
      Object.assign(new Image(), { src: href, onerror: unfetched });
    } else if (/pyodide[.\w]*js$/.test(href)) {
      const rel = href.endsWith(".mjs") ? "modulepreload" : "preload";
      const link = { rel, as: "script", href, onerror: unfetched };
      document.head.append(Object.assign(document.createElement("link"), link));
    } else if (/\.(wasm|zip|whl|json|py)$/.test(href)) {
      downloads.set(href, fetch(href));
      count(downloads.get(href), size).catch(unfetched);
    }
  }
}

// Python's own b85decode would take far longer.
function gameBytes() {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const digits = `0123456789${letters}${letters.toLowerCase()}!#$%&()*+-;<=>?@^_\`{|}~`;
  const bytes = new DataView(new ArrayBuffer((GAME.length / 5) * 4));
  GAME.match(/.{5}/g).forEach((group, at) => {
    bytes.setUint32(4 * at, [...group].reduce((sum, digit) => 85 * sum + digits.indexOf(digit), 0));
  });
  return bytes.buffer;
}

const PREPARE = `${quirks.PRELUDE}
import io, js, sys, zipfile, zlib
zipfile.ZipFile(io.BytesIO(zlib.decompress(js.packed.to_bytes()))).extractall("/game")
sys.path.insert(0, "/game")
sys.dont_write_bytecode = True
from retro.hosts.browser.host import import_all, main
import_all()`;
let prepared = false;
const prompting = () => document.getElementById("pyxel-prompt");

// In the time that the player takes to click, unless that click has come already.
function prepare() {
  if (prepared || !prompting()) return;
  quirks.pyodide.runPython(PREPARE);
  prepared = true;
}

function ready() {
  downloads.clear();
  document.body.classList.remove("failed");
  say("Ready.");
  quirks.keepOffline("worker.js");
  requestAnimationFrame(() => setTimeout(prepare)); // Once that has been painted.
}

async function launch() {
  document.querySelector('link[rel="icon"]:not(#icon)').remove();
  new MutationObserver(() => prompting() && ready())
    .observe(document.getElementById("pyxel-screen"), { childList: true });
  window.packed = gameBytes(); // While the engine is still on its way.
  try {
    await launchPyxel({ command: "run", get script() { return `${prepared ? "" : PREPARE}
main()`; } });
  } finally {
    unfit(); // Unless the game runs by now, or a download has failed.
  }
}

if (location.protocol === "file:" && !Object.keys(ENGINE)[0].includes(":")) {
  fail("This copy keeps its engine beside it, so it must be opened through a web server.");
} else {
  quirks.answerFrom(downloads);
  fetchEngine();
}
