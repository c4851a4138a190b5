"""A beginner who does what the guide's card says, and nothing else."""

from tests.serving import until
from wartable.engine.orders import kind_of
from wartable.referee.referee import Referee
from wartable.web.serving import scheduler

SECONDS_A_TAP = 5  # to read the card and find the control
MOST_TAPS = 150

# Of the highlighted hexes that a finger can reach, the one nearest to an enemy.
NEAREST_HEX = """area => {
  const enemy = document.querySelector(".hex-token.blue:not(.wreck, .small) .halo").getBoundingClientRect();
  const away = ({x, y}) => Math.hypot(x - enemy.x - enemy.width / 2, y - enemy.y - enemy.height / 2);
  const board = area.closest("svg"), toMap = area.getScreenCTM().inverse(), spots = [];
  for (let x = 4; x < innerWidth; x += 8) for (let y = 4; y < innerHeight; y += 8) {
    const isInside = [[-5, 0], [5, 0], [0, -5], [0, 5]].every(
      ([dx, dy]) => area.isPointInFill(new DOMPoint(x + dx, y + dy).matrixTransform(toMap)));
    const top = isInside && document.elementFromPoint(x, y);
    if (top && board.contains(top) && !top.closest("a[href]")) spots.push({x, y});
  }
  return spots.sort((one, other) => away(one) - away(other))[0];
}"""


class Learner:
    def __init__(self, served, phone, monkeypatch, game, seed=1):
        """The dice are seeded, and the bot's pauses are counted in place of being waited for."""
        start = Referee.start
        self.pace, self.game, self.taps, self.said = scheduler.PACE_SECONDS, game, 1, []
        monkeypatch.setattr(scheduler, "PACE_SECONDS", 0)
        monkeypatch.setattr(Referee, "start", lambda rules, setup, _, **how: start(rules, setup, seed, **how))
        self.phone = phone(served.host_path).tap("Learn to play", f"#{game}")
        self.page = self.phone.page
        self.page.wait_for_selector("#coach")
        self.referee = served.data_folder.game(served.data_folder.ids()[0])

    @property
    def orders(self):
        return [self.referee.journal.entry(seq) for seq in range(1, self.referee.seq + 1)]

    @property
    def seconds(self):
        """As long as it would have taken, if the bot had paused before every order."""
        return self.taps * SECONDS_A_TAP + self.pace * sum(entry.proxy == "bot" for entry in self.orders)

    def has_given(self, kind):
        return any(kind_of(entry.order) == kind and not entry.proxy for entry in self.orders)

    def _wait_for_the_bot(self):
        until(lambda: "Blue" not in self.referee.seat_view(None).waiting)
        self.page.wait_for_selector(f"body[data-seq='{self.referee.seq}']")
        self.phone.settle()

    def follow_until(self, kind=None):
        """Tap what is highlighted, until such an order has been given, or else to the end of the game."""
        while not self.has_given(kind):
            self._wait_for_the_bot()
            if self.referee.seat_view(None).state.result:
                assert not kind, f"The game ended without {kind}."
                break
            self._tap()
        return self

    def _tap(self):
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        words, control = self.page.inner_text("#coach-says"), self.page.locator("[data-pointed]")
        if is_new := words not in self.said:
            self.phone.look(f"first-{self.game}-{len(set(self.said)):02}")
        self.said.append(words)
        assert control.count() == 1, f"Nothing is highlighted for: {words}"
        assert "bulb" not in words, "No lesson fits."
        assert self.taps < MOST_TAPS, self.said[-8:]
        self.taps += 1
        if "hex-area" in (control.get_attribute("class") or ""):
            self.page.mouse.click(**control.evaluate(NEAREST_HEX))
        else:
            buttons = control.locator("button:enabled")
            control = buttons.first if buttons.count() else control
            if is_new:  # a real click shows that nothing covers it, but waits out the guard against double taps
                control.click()
            else:
                control.dispatch_event("click")
        self.phone.settle()

    def finish(self):
        self.follow_until()
        self.phone.sees("Next, try", "#coach").look(f"first-{self.game}-end")
