"""The parts of a page about bots and deadlines: who plays a seat, what is wrong, and a suggested move."""

from typing import Any

from wartable.engine.refusals import Refused
from wartable.referee import orders
from wartable.referee.absences import span
from wartable.referee.minder import Minder
from wartable.referee.outlook import Outlook
from wartable.registry import bot_names
from wartable.web.pages import Context
from wartable.web.visit import Offer, Visit, offer_of

DEADLINE_HOURS = (5 / 60, 0.25, 1, 12, 24, 48, 72, 168)
STANDING_CHOICES: dict[orders.StandingChoice, str] = {"bot": "A bot minds the seat", "pass": "Pass"}

Pick = tuple[Offer, bool]  # one of several buttons, and whether it is the present choice


def players_for(outlook: Outlook[Any], seat: str) -> list[tuple[str, orders.RefereeOrder, bool]]:
    """Who could play a seat, the order that makes it so, and whether they do."""
    present = outlook.bots.get(seat)
    bots = dict.fromkeys([*reversed(bot_names(outlook.rules.id)), *filter(None, [present])])
    return [
        ("A person", orders.UnseatBot(seat), not present),
        *((f"{bot[0].upper()}{bot[1:]} bot", orders.SeatBot(bot, seat), bot == present) for bot in bots),
    ]


def about_seat(visit: Visit[Any], seat: str) -> Context:
    """For wartable/minding.html."""
    chosen = visit.outlook.standing_choice(seat)
    return {
        "name": seat,
        "players": [(visit.offer(order, label), now) for label, order, now in players_for(visit.outlook, seat)],
        "standing": [
            (visit.offer(orders.SetStandingChoice(choice, seat), label), choice == chosen)
            for choice, label in STANDING_CHOICES.items()
        ],
    }


def deadline_picks(visit: Visit[Any]) -> list[Pick]:
    present = visit.outlook.deadline_hours
    spans = {None: "No deadline"} | {hours: span(hours) for hours in sorted({*DEADLINE_HOURS, present or 1})}
    return [(visit.offer(orders.SetDeadline(hours), label), hours == present) for hours, label in spans.items()]


def banners(visit: Visit[Any], slug: str) -> Context:
    """For wartable/banners.html."""
    outlook = visit.outlook
    own_bot = outlook.bots.get(visit.seat)
    due = {seat: outlook.bots[seat] for seat in outlook.waiting if seat in outlook.bots}
    missing = [
        f"{seat}'s bot, {bot}, isn't installed on this server. Give the seat to another, or take it back."
        for seat, bot in due.items()
        if bot not in bot_names(visit.rules.id)
    ]
    return {
        "own_bot": not visit.state.result and own_bot,
        "take_back": visit.offer(orders.UnseatBot(), "Take my seat back"),
        "bot_troubles": [*([outlook.fault.text] if outlook.fault else []), *missing],
        "due_by": outlook.deadlines.get(visit.seat) or min(outlook.deadlines.values(), default=None),
        **_suggestion(visit, slug),
    }


def _suggestion(visit: Visit[Any], slug: str) -> Context:
    """The address names the decision that it was asked for, so a suggestion goes once that is taken."""
    outlook = visit.outlook
    if not (visit.site and visit.is_waited_for) or visit.is_organiser or outlook.call or visit.seat in outlook.bots:
        return {}
    decision = str(wait.seq if (wait := outlook.waits.get(visit.seat)) else 0)
    asking: Context = {"suggest_url": visit.url(slug, suggest=decision)}
    if visit.query.get("suggest") != decision:
        return asking
    try:
        move = Minder(visit.referee, visit.site.thinkers.think).suggest(visit.seat)
    except Refused as refused:
        return asking | {"suggestion": {"text": refused.reason}, "no_thanks": visit.url(slug)}
    play = offer_of(move.order, "Play it", None, "", visit.url(slug))
    return asking | {"suggestion": move, "play_it": play, "no_thanks": visit.url(slug)}
