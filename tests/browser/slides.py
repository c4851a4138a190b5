"""Watching things slide. Phones reduce motion unless a test says otherwise."""

NOTE_SLIDES = """() => {
  const animate = Element.prototype.animate;
  window.slides = [];
  SVGElement.prototype.animate = function (...terms) {
    const animation = animate.apply(this, terms);
    slides.push(animation.effect.getKeyframes().map((frame) => frame.translate));
    return animation;
  };
}"""
