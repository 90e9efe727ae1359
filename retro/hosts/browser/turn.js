// Lays the picture on its side on a phone that is held upright, and remembers the choice.

const TURNED = "retro.turned";
const installed = matchMedia("(display-mode: standalone), (display-mode: fullscreen)").matches;
document.body.classList.toggle("turned", (quirks.recall(TURNED) ?? `${installed}`) === "true");

for (const id of ["turn", "turn-back"]) {
  document.getElementById(id).onclick = () => {
    quirks.remember(TURNED, document.body.classList.toggle("turned"));
  };
}
