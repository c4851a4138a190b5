// A board of HTML, whose pieces flow like text. The element with data-fill is told in --above and --below how much of
// the screen is taken, the latter by any fixed element with data-over-board. Its --fit shrinks from 1.4 until all of it
// shows; if that isn't enough, it scrolls to what has data-in-view.
// A <line data-from="id" data-to="id"> in it joins those two elements' first children. Both stay in view: where a cover
// leaves too little room for that, the root gets data-tight, for a plainer and smaller board.

const FITS = [1.4, 1.2, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5];

let followed = null;

function fill(board) {
  const [{ style }, { scrollTop }] = [document.documentElement, board]; // an update of the page leaves its root alone
  const cover = document.querySelector("[data-over-board]");
  const covers = cover && getComputedStyle(cover).position === "fixed";
  style.setProperty("--above", `${board.getBoundingClientRect().top + scrollY}px`);
  style.setProperty("--below", covers ? `${innerHeight - cover.getBoundingClientRect().top}px` : "");
  const shrinkUntil = (fits) => FITS.some((fit) => (style.setProperty("--fit", fit), fits()));
  const line = board.querySelector("line[data-from]");
  const showsLine = () => span(board, endsOf(line)).height <= board.clientHeight;
  document.documentElement.removeAttribute("data-tight");
  shrinkUntil(() => board.scrollHeight <= board.clientHeight + 1);
  if (covers && line && !showsLine()) {
    document.documentElement.setAttribute("data-tight", "");
    shrinkUntil(showsLine);
  }
  board.scrollTop = scrollTop;
}

// Where it is laid out, although it may still be sliding there.
function middle(element, board) {
  const place = { x: element.offsetWidth / 2, y: element.offsetHeight / 2, radius: element.offsetHeight / 2 };
  for (let each = element; board.contains(each.offsetParent); each = each.offsetParent) {
    place.x += each.offsetLeft;
    place.y += each.offsetTop;
  }
  return place;
}

const endsOf = (line) => [line.dataset.from, line.dataset.to].map((id) => document.getElementById(id));

// From the top to the bottom of these pieces.
function span(board, pieces) {
  const edges = pieces.map((piece) => middle(piece, board)).flatMap(({ y, radius }) => [y - radius, y + radius]);
  const [top, bottom] = [Math.min(...edges), Math.max(...edges)];
  return { height: bottom - top, y: (top + bottom) / 2 };
}

function join(line, board) {
  const [from, to] = endsOf(line).map((end) => middle(end.firstElementChild, board));
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const along = (distance) => [from.x + ((to.x - from.x) * distance) / length, from.y + ((to.y - from.y) * distance) / length];
  const gap = Math.min(to.radius * 0.8, length / 4);
  const [[x1, y1], [x2, y2]] = [along(gap), along(length - gap)];
  for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) line.setAttribute(name, value);
}

function follow(board) {
  const [piece, line] = ["[data-in-view]", "line[data-from]"].map((selector) => board.querySelector(selector));
  const pieces = [piece ?? [], line ? endsOf(line) : []].flat();
  const all = span(board, pieces);
  const { y } = piece && all.height > board.clientHeight ? middle(piece, board) : all;
  const place = pieces.length ? Math.round(y - board.clientHeight / 2) : null;
  if (pieces.length && place !== followed) board.scrollTop = place;
  followed = place;
}

export function showFlowingBoard() {
  const board = document.querySelector("[data-fill]");
  if (!board) {
    followed = null;
    return;
  }
  fill(board);
  for (const line of board.querySelectorAll("line[data-from]")) join(line, board);
  follow(board);
}

addEventListener("resize", showFlowingBoard);
addEventListener("toggle", showFlowingBoard, true);
showFlowingBoard();
