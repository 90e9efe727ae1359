// Every way in which a browser, or Pyxel in one, has to be worked around.

// Until the game runs, a failure is a download's, and gets plain words in place of Pyxel's trace.
addEventListener("unhandledrejection", (event) => {
  if (window.pyxelContext?.initialized) return;
  event.stopImmediatePropagation();
  unfetched();
});
// Pyodide and Pyxel wait for ever on some downloads that fail.
const plainFetch = fetch;
window.fetch = (...request) => {
  const answer = plainFetch(...request);
  answer.then((response) => response.ok || unfetched(), unfetched);
  return answer;
};

addEventListener("keydown", (event) => {
  const { key, code, keyCode } = event;
  // SDL would swallow the browser's own keys, and Pyxel's Alt+R cannot restart this page.
  const shortcut = (event.ctrlKey || event.metaKey) && key.length === 1 && !"YZ".includes(String.fromCharCode(keyCode));
  if (shortcut || (event.altKey && code === "KeyR") || /^F(5|11|12)$/.test(key)) {
    event.stopImmediatePropagation();
  } else if (event.altKey && key === "Enter") {
    // Pyxel would stretch the canvas itself, and touches would then land wide.
    event.stopImmediatePropagation();
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  } else if (event.metaKey && key.length === 1) {
    // A Mac sends no keyup while Cmd is down, and SDL would take the next Cmd+Z for a repeat.
    setTimeout(() => dispatchEvent(new KeyboardEvent("keyup", { key, code, keyCode })));
  }
  if (!window.pyxelContext?.initialized && ["Enter", " "].includes(key)) document.body.click();
}, true);
for (const type of ["contextmenu", "auxclick", "dragover"]) addEventListener(type, (event) => event.preventDefault());
addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());

// Browsers let sound resume only within a gesture.
addEventListener("touchend", () => window.pyxelContext?.pyodide?._module.SDL2?.audioContext?.resume(), true);

window.quirks = {
  // Safari allows only so many changes of address a minute.
  setAddress(state, address) { try { history.replaceState(state, "", address); } catch {} },
  // Plain http has no clipboard.
  copy: async (text) => {
    try { await navigator.clipboard.writeText(text); return true; } catch { prompt("Copy this link:", text); }
  },
  // Pyxel's CRT shader bends the picture, and a finger has no cursor to go by. Both run from -1 to 1.
  bend(x, y) { x *= 1.012 * (1 + (0.22 * y) ** 2); return [x, y * 1.012 * (1 + (0.3 * x) ** 2)]; },
};
