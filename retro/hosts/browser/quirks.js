// Every way in which a browser, or Pyxel in one, has to be worked around.

// Pyxel would lay a trace over the game, for good, for any promise that anything leaves rejected.
addEventListener("unhandledrejection", (event) => event.stopImmediatePropagation());

// Pyodide waits for ever if the browser cannot compile it.
function reportFailuresToCompile() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiate(source, imports);
    instance.catch((error) => {
      if (error instanceof TypeError) failToFetch();
      else failToRun();
    });
    return instance;
  };
}

if (window.WebAssembly?.instantiateStreaming) reportFailuresToCompile();
else failToRun();

// A fault in Python: it compiles each module in a zip twice, the first time only to learn the name of its file,
// and Pyodide's whole library is one zip. Pyxel has no way to pass options to Pyodide.
const COMPILE_ONCE = `
from zipimport import zipimporter
def get_filename(self, name):
    end = "/__init__.py" if self.is_package(name) else ".py"
    return f"{self.archive}/{self.prefix}{name.rpartition('.')[2]}{end}"
zipimporter.get_filename = get_filename
`;

function makePyodideCompileOnce(event) {
  if (!event.target.src?.endsWith("/pyodide.js")) return;
  const load = loadPyodide;
  function fsInit(files, { sitePackages }) {
    files.writeFile(`${sitePackages}/sitecustomize.py`, COMPILE_ONCE);
  }
  window.loadPyodide = () => load({ fsInit });
}
document.addEventListener("load", makePyodideCompileOnce, { capture: true });

// A browser would refuse the manifest of a file, with an error.
if (location.protocol === "file:") document.querySelector("link[rel=manifest]").remove();

// The game reads these itself. SDL would swallow the browser's own keys, and Pyxel would take
// Alt+R and Alt+Enter, and turn the digits of AZERTY into signs.
for (const type of ["keydown", "keypress", "keyup", "drop"]) {
  addEventListener(type, (event) => event.stopPropagation(), { capture: true });
}

// The browser would open its own menu, scroll at the middle button, or show a dropped file.
for (const type of ["contextmenu", "auxclick", "dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault(), { capture: true });
}
const MIDDLE_BUTTON = 1;
addEventListener("mousedown", (event) => {
  if (event.button === MIDDLE_BUTTON) event.preventDefault();
});

// After a tap a browser makes up the events of a mouse. Those of the tap that starts the game would
// bring up the arrow. Only the page's own buttons need them.
function keepTapFromClicking(event) {
  if (event.target.tagName !== "BUTTON" && event.cancelable) event.preventDefault();
}
addEventListener("touchend", keepTapFromClicking, { capture: true, passive: false });

// Pyxel's "click to start" knows no keys.
function startByKey(event) {
  if (event.key === "Enter" || event.key === " ") window.pyxelContext?.resolveInput?.();
}
addEventListener("keydown", startByKey, { capture: true });

// Browsers let sound resume only within a gesture, and Safari wants one for a download too.
const GESTURES = ["keydown", "mousedown", "mouseup", "touchend"];
const awaitingGesture = [];

function useGesture() {
  window.pyxelContext?.pyodide?._module.SDL2?.audioContext?.resume();
  while (awaitingGesture.length > 0) {
    const act = awaitingGesture.shift();
    act();
  }
}
for (const type of GESTURES) addEventListener(type, useGesture, { capture: true });

let askedToKeepStorage = false;

window.quirks = {
  // In Pyxel's working directory each import is a request to the server, and its import hook
  // makes more of them.
  PRELUDE: `import os, sys
os.chdir("/")
sys.meta_path = [finder for finder in sys.meta_path if type(finder).__name__ != "ImportHook"]`,

  // Pyxel and Pyodide report no progress, so the page fetches their files, and answers them with
  // its own responses when they ask.
  answerFetchesFrom(responses) {
    const plainFetch = fetch;
    window.fetch = async (address, options) => {
      const response = responses.get(new URL(address, location).href);
      if (!response) return plainFetch(address, options);
      return (await response).clone();
    };
  },

  // Hands the player a file of Python's: at once, or in Safari at the next gesture.
  download(path) {
    const save = () => _savePyxelFile(path);
    const isSafari = navigator.vendor.startsWith("Apple");
    const withinGesture = GESTURES.includes(window.event?.type);
    if (isSafari && !withinGesture) awaitingGesture.push(save);
    else save();
  },

  // Says whether the text reached the clipboard. Plain http has none, so there it is shown.
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      prompt("Copy this:", text);
      return false;
    }
  },

  // The clipboard's text. Where the page may not read it, the player gets a field to paste into,
  // and may cancel that: Python sees undefined as None, but not null.
  async paste() {
    try {
      return await navigator.clipboard.readText();
    } catch {
      return prompt("Paste it here:") ?? undefined;
    }
  },

  // An iPhone has no such call. Being async makes that a refusal like any other.
  async fullscreen(on) {
    if (on) await document.documentElement.requestFullscreen();
    else await document.exitFullscreen();
  },

  // Safari allows only so many changes of address a minute.
  setAddress(state, address) {
    try {
      history.replaceState(state, "", address);
    } catch {}
  },

  // Safari clears a site's storage after a week without a visit. Firefox asks the player, so once.
  keepStorage() {
    if (askedToKeepStorage) return;
    askedToKeepStorage = true;
    navigator.storage?.persist?.();
  },

  // A file, plain http and some private windows can have no worker.
  async keepOffline(worker) {
    try {
      await navigator.serviceWorker.register(worker);
    } catch {}
  },
};
