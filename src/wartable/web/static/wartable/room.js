// Shares out the screen, so that neither the board nor a message keeps a player from the controls.

const LEAST_BOARD = 0.34; // of the screen's height
const LEAST_UNDER_A_TALL_HEAD = 0.48; // of the height between the page's head and its tabs
const STEPS = "#panel .step, #panel [data-controls]";
const CONTROLS = ":is(button, .button, .chip, input, select):not(details:not([open]) *)";
const UNCOVERED = "a[href], button, input, select, summary, [data-body], [data-label], [data-event], .attack-card, .chance, .readouts, .coach";

const boxOf = (element) => element.getBoundingClientRect();
const isWide = matchMedia("(min-width: 56rem)");

// On a phone, the board takes what height the controls of the step in hand leave, with its first odds.
function fitBoard() {
  const [board, tabs] = [document.querySelector(".with-board > .board"), document.querySelector(".tabs")];
  if (!board) return;
  board.style.height = "";
  const controls = [...document.querySelectorAll(STEPS)]
    .flatMap((step) => [...step.querySelectorAll(CONTROLS), step.querySelector(".chance")])
    .filter((control) => control?.offsetHeight);
  if (isWide.matches || !tabs) return;
  const spare = boxOf(tabs).top - Math.max(...[board, ...controls].map((each) => boxOf(each).bottom)) - scrollY - 8;
  if (!controls.length && spare > 0) return;
  const underHead = boxOf(tabs).top - document.getElementById("top").offsetHeight;
  const least = Math.min(innerHeight * LEAST_BOARD, underHead * LEAST_UNDER_A_TALL_HEAD);
  board.style.height = `${Math.max(board.offsetHeight + spare, least)}px`;
}

const tell = (name, pixels) => document.documentElement.style.setProperty(`--${name}`, `${pixels}px`);

// Style sheets learn the heights of the refusal, the page's head and the attack card as --notice, --top and --attacks,
// and where the big screen's side panel is.
export function makeRoom() {
  const side = document.querySelector(".screen .side-panel") ?? document.querySelector(".screen .with-board > .panel");
  if (side) for (const measure of ["left", "width"]) tell(`side-${measure}`, boxOf(side)[measure]);
  for (const id of ["notice", "top", "attacks"]) tell(id, document.getElementById(id)?.offsetHeight ?? 0);
  fitBoard();
}

// As low as it covers nothing that matters; or else over the prompt, for the moment that it lasts.
export function placeToast() {
  const toast = document.getElementById("toast");
  toast.removeAttribute("style");
  if (!toast.textContent) return;
  const { left, right, top, height } = boxOf(toast);
  const boxes = [...document.querySelectorAll(UNCOVERED)].map(boxOf).filter((box) => box.left < right && left < box.right);
  for (let y = top; y >= 0; y -= 8) {
    if (!boxes.some((box) => box.top < y + height && y < box.bottom)) return void (toast.style.translate = `0 ${y - top}px`);
  }
  const prompt = document.querySelector(".status > :first-child");
  if (!prompt) return;
  const [words, bar] = [boxOf(prompt), boxOf(prompt.parentNode)];
  const size = { width: `${words.right - bar.left}px`, height: `${bar.height}px`, maxWidth: "none", padding: ".2rem .5rem", fontSize: ".8rem" };
  Object.assign(toast.style, size, { inset: `${bar.top}px auto auto ${bar.left}px` });
}

for (const type of ["scroll", "slid"]) addEventListener(type, placeToast);
