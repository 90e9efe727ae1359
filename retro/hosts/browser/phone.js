// What the page does for a phone: it turns the picture, ignores the second half of a double tap on
// its own buttons, and says how progress reaches an installed game.

// Storage may be blocked or full, and the page works without it.
function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
}

// A tap that starts the game, or turns the picture, brings the table under the finger.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 40;
let lastPress = null;
let tableMovedAt = -Infinity;

// For the player it moves only once it is painted, which is so by the frame after the next.
async function noteThatTableMoved() {
  tableMovedAt = Infinity;
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  tableMovedAt = performance.now();
}

// Whether the press was made before the table moved, or repeats the tap that moved it.
function isAimedAtOldPage(press) {
  const sinceMoved = press.time - tableMovedAt;
  if (sinceMoved < 0) return true;
  if (sinceMoved > DOUBLE_TAP_MS || !lastPress) return false;
  return Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < DOUBLE_TAP_PIXELS;
}

function filterPress(event) {
  const point = event.changedTouches?.[0] ?? event;
  const press = { x: point.clientX, y: point.clientY, time: event.timeStamp };
  if (isAimedAtOldPage(press)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastPress = press;
  }
}

for (const type of ["touchstart", "mousedown"]) {
  addEventListener(type, filterPress, { capture: true, passive: false });
}

// The picture can lie on its side on a phone that is held upright.

const TURNED = "retro.turned";

// As the player last chose. Before any choice, only an installed game opens turned.
function opensTurned() {
  const choice = recall(TURNED);
  if (choice !== null) return choice === "true";
  return matchMedia("(display-mode: standalone), (display-mode: fullscreen)").matches;
}

function turn() {
  const turned = document.body.classList.toggle("turned");
  remember(TURNED, turned);
  noteThatTableMoved();
}

document.body.classList.toggle("turned", opensTurned());
document.getElementById("turn").onclick = turn;
document.getElementById("turn-back").onclick = turn;

// On an iPhone an installed game does not share Safari's storage. Only there is
// `navigator.standalone` defined, and it says whether this is the installed game.

const STARTS_TOLD = "retro.told";
const STARTS_TO_TELL = 3;

// Shows the page's note of that name on the first few starts.
function tell(note) {
  const startsTold = Number(recall(STARTS_TOLD));
  if (startsTold >= STARTS_TO_TELL) return;
  remember(STARTS_TOLD, startsTold + 1);
  document.getElementById(note).hidden = false;
}

if (navigator.standalone === true) {
  tell("after-installing");
} else if (navigator.standalone === false && recall("retro.save")) {
  tell("before-installing");
}
