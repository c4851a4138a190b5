// A board of HTML, whose pieces flow like text. The element with data-fill is told in --above and --below how much of
// the screen is taken, the latter by any fixed element with data-over-board. Its --fit shrinks from 1.4 until all of it
// shows; if that isn't enough, it scrolls to what has data-in-view.
// A <line data-from="id" data-to="id"> in it joins those two elements' first children.

const FITS = [1.4, 1.2, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5];

let followed = null;

function fill(board) {
  const [{ style }, { scrollTop }] = [document.documentElement, board]; // an update of the page leaves its root alone
  const cover = document.querySelector("[data-over-board]");
  const covers = cover && getComputedStyle(cover).position === "fixed";
  style.setProperty("--above", `${board.getBoundingClientRect().top + scrollY}px`);
  style.setProperty("--below", covers ? `${innerHeight - cover.getBoundingClientRect().top}px` : "");
  for (const fit of FITS) {
    style.setProperty("--fit", fit);
    if (board.scrollHeight <= board.clientHeight + 1) break;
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

function join(line, board) {
  const ends = [line.dataset.from, line.dataset.to].map((id) => document.getElementById(id).firstElementChild);
  const [from, to] = ends.map((end) => middle(end, board));
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const along = (distance) => [from.x + ((to.x - from.x) * distance) / length, from.y + ((to.y - from.y) * distance) / length];
  const gap = Math.min(to.radius * 0.8, length / 4);
  const [[x1, y1], [x2, y2]] = [along(gap), along(length - gap)];
  for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) line.setAttribute(name, value);
}

function follow(board) {
  const piece = board.querySelector("[data-in-view]");
  const place = piece && Math.round(middle(piece, board).y - board.clientHeight / 2);
  if (piece && place !== followed) board.scrollTop = place;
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
