// A base too small to make out is drawn larger than life, as far as its neighbours leave room.

const LEAST_RADIUS = { single: 0.85, squad: 1.25 }; // rem

export function enlargeBases(svg) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const inchesToRem = rem * svg.style.getPropertyValue("--pixel");
  const bases = [...svg.querySelectorAll(".miniature")].map((element) => {
    const [x, y] = element.dataset.spot.split(" ").map(Number);
    const radius = element.querySelector("[data-body]").r.baseVal.value;
    const wanted = Math.max(radius, inchesToRem * LEAST_RADIUS[element.dataset.troopers > 1 ? "squad" : "single"]);
    return { element, x, y, radius, growth: wanted - radius };
  });
  const newcomer = svg.querySelector("[data-newcomer]");
  if (newcomer) newcomer.style.scale = Math.max(1, (inchesToRem * LEAST_RADIUS.single) / newcomer.dataset.newcomer);
  for (const base of bases) {
    const shares = bases.filter((other) => other !== base).map((other) => {
      const gap = Math.hypot(base.x - other.x, base.y - other.y) - base.radius - other.radius;
      return Math.max(gap, 0) / (base.growth + other.growth || 1);
    });
    base.element.style.scale = 1 + (base.growth * Math.min(1, ...shares)) / base.radius;
  }
}
