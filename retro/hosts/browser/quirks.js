// Every way in which a browser, or Pyxel in one, has to be worked around.

// Pyxel would lay a trace over the game, for good, for any promise that anything leaves rejected.
addEventListener("unhandledrejection", (event) => event.stopImmediatePropagation());

// Pyodide waits for ever if the browser cannot compile it.
if (window.WebAssembly?.instantiateStreaming) {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...parts) => {
    const instance = instantiate(...parts);
    instance.catch((error) => (error instanceof TypeError ? unfetched() : unfit()));
    return instance;
  };
} else unfit();

// Python compiles each module in a zip twice, the first time only to learn the name of its file,
// and Pyodide's whole library is one zip. Pyxel has no way to pass options to Pyodide.
const COMPILE_ONCE = `
from zipimport import zipimporter
def get_filename(self, name):
    end = "/__init__.py" if self.is_package(name) else ".py"
    return f"{self.archive}/{self.prefix}{name.rpartition('.')[2]}{end}"
zipimporter.get_filename = get_filename
`;
document.addEventListener("load", ({ target }) => {
  if (target.tagName !== "SCRIPT" || !target.src.endsWith("/pyodide.js")) return;
  const load = loadPyodide;
  const fsInit = (files, { sitePackages }) => files.writeFile(`${sitePackages}/sitecustomize.py`, COMPILE_ONCE);
  // Pyxel would hand it over only after the player's click.
  window.loadPyodide = async () => (quirks.pyodide = await load({ fsInit }));
}, true);

// A browser would refuse the manifest of a file, with an error.
if (location.protocol === "file:") document.querySelector("link[rel=manifest]").remove();

// The game reads these itself. SDL would swallow the browser's own keys, and Pyxel would take
// Alt+R and Alt+Enter, and turn the digits of AZERTY into signs.
for (const type of ["keydown", "keypress", "keyup", "drop"]) {
  addEventListener(type, (event) => event.stopPropagation(), true);
}
for (const type of ["contextmenu", "auxclick", "dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault(), true);
}
addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
// Pyxel's "click to start" knows no keys.
addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && window.pyxelContext?.resolveInput?.(), true);

// Browsers let sound resume only within a gesture, and Safari wants one for a download too.
const GESTURES = ["keydown", "mousedown", "mouseup", "touchend"];
const awaitingGesture = [];
for (const type of GESTURES) {
  addEventListener(type, () => {
    window.pyxelContext?.pyodide?._module.SDL2?.audioContext?.resume();
    for (const act of awaitingGesture.splice(0)) act();
  }, true);
}

let askedToKeep = false;

window.quirks = {
  // In Pyxel's working directory each import is a request to the server, and under its import hook
  // each is looked up twice.
  PRELUDE: `import os, sys
os.chdir("/")
sys.meta_path = [finder for finder in sys.meta_path if type(finder).__name__ != "ImportHook"]`,

  // Pyxel and Pyodide cannot be handed their files, but they can be answered with them.
  answerFrom(downloads) {
    const plainFetch = fetch;
    window.fetch = (address, options) =>
      downloads.get(new URL(address, location).href)?.then((response) => response.clone()) ?? plainFetch(address, options);
  },
  download(path) {
    const save = () => _savePyxelFile(path);
    const mustWait = navigator.vendor.startsWith("Apple") && !GESTURES.includes(window.event?.type);
    mustWait ? awaitingGesture.push(save) : save();
  },
  // Plain http has no clipboard.
  async copy(text) {
    try { await navigator.clipboard.writeText(text); return true; } catch { prompt("Copy this:", text); }
  },
  // An iPhone has no such call. This makes that a refusal like any other.
  async fullscreen(on) { await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()); },
  // Safari allows only so many changes of address a minute.
  setAddress(state, address) { try { history.replaceState(state, "", address); } catch {} },
  // Safari clears a site's storage after a week without a visit. Firefox asks the player, so once.
  keepStorage() { askedToKeep ||= navigator.storage?.persist?.(); },
  // A file, plain http and some private windows can have no worker.
  async keepOffline(worker) { try { await navigator.serviceWorker.register(worker); } catch {} },
  // Storage may be blocked or full.
  recall(key) { try { return localStorage.getItem(key); } catch {} },
  remember(key, value) { try { localStorage.setItem(key, value); } catch {} },
};
