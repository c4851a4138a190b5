// A name or a band's number that would be printed over a badge or a name is left out, until zooming in makes room.
// The chosen units' names always show.

const SLACK = 2; // pixels: texts need a gap side by side, but their boxes have room to spare above and below

const overlap = (a, b) =>
  a.left - SLACK < b.right && b.left - SLACK < a.right && a.top + SLACK < b.bottom && b.top + SLACK < a.bottom;

export function thinCaptions(svg) {
  const measured = (selector) => [...svg.querySelectorAll(selector)].map((part) => [part, part.getBoundingClientRect()]);
  const taken = measured(".caption .badge, .chosen .name").map(([, box]) => box);
  for (const [name, box] of [...measured(".caption:not(.chosen) .name"), ...measured("#reach text")]) {
    if (!name.classList.toggle("crowded-out", taken.some((other) => overlap(box, other)))) taken.push(box);
  }
}
