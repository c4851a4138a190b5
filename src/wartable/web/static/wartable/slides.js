// An element with an id and data-slide slides from where it was to where an update of the page puts it.
// It may be HTML or SVG, and may have changed parents. In an SVG, data-slide may list the points "x y x y …" of the way
// that it came by, in its parent's units, ending where it now is. Nothing slides under reduced motion.

const SLIDE_MS = 700;

const sliders = () => [...document.querySelectorAll("[id][data-slide]")];
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// In an SVG, in its parent's units, which panning and zooming leave alone. Otherwise in pixels, within data-slide-frame or <main>.
function placeOf(element) {
  if (element.ownerSVGElement) {
    const own = element.transform.baseVal;
    if (own.length) return { x: own[0].matrix.e, y: own[0].matrix.f };
    const { x, y, width, height } = element.getBBox();
    return { x: x + width / 2, y: y + height / 2 };
  }
  const [box, frame] = [element, element.closest("[data-slide-frame], .board, main") ?? document.body].map((each) => each.getBoundingClientRect());
  return box.width ? { x: box.x - frame.x, y: box.y - frame.y } : null;
}

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function wayOf(element, from, to) {
  const numbers = element.dataset.slide.split(/[ ,]/).map(Number);
  const points = numbers.flatMap((x, index) => (index % 2 ? [] : { x, y: numbers[index + 1] }));
  return apart(points[0], from) < 0.01 ? [...points.slice(0, -1), to] : [from, to];
}

export function slide({ element, way }) {
  if (reducedMotion.matches) return;
  const end = way.at(-1);
  let gone = 0;
  const distances = way.map((point, index) => (gone += apart(point, way[index - 1] ?? point)));
  const frames = way.map(({ x, y }, index) => ({ translate: `${x - end.x}px ${y - end.y}px`, offset: distances[index] / gone }));
  const sliding = element.animate(frames, { duration: SLIDE_MS, easing: "ease-in-out", composite: "add" });
  sliding.onfinish = () => dispatchEvent(new Event("slid"));
}

// Call before the page changes. Afterwards, what it returns lists the moves: each an element, and its way.
export function notePlaces() {
  const before = new Map(sliders().map((element) => [element.id, placeOf(element)]));
  return () =>
    sliders().flatMap((element) => {
      const [from, to] = [before.get(element.id), placeOf(element)];
      return from && to && apart(from, to) > 0.01 ? { element, way: wayOf(element, from, to) } : [];
    });
}
