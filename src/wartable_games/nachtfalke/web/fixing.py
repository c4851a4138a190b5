"""The offer to fix a whole force, for nachtfalke/fix_all.html."""

from wartable.engine.refusals import Refusal
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.checks import why_not_allocating
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.upkeep import FixAll


def fix_all(viewer: Viewer[Campaign]) -> Context | None:
    state, seat = viewer.state, viewer.seat
    if state.result or why_not_allocating(state, seat):
        return None
    estimate = FixAll().estimate(state, seat)
    if not estimate.jobs:
        return None
    left_out: dict[Refusal, list[str]] = {}
    for job, refusal in estimate.left_out:
        left_out.setdefault(refusal, []).append(job.describe(state))
    return {
        "button": viewer.button(FixAll(estimate.wp), f"Fix all · {estimate.wp} WP"),
        "jobs": [job.describe(state) for job in estimate.jobs],
        "left_out": [(", ".join(jobs), refusal) for refusal, jobs in left_out.items()],
        "left_out_count": len(estimate.left_out),
    }
