"""The parts of a page about bots and deadlines: who plays a seat, what is wrong, and a suggested move."""

from typing import Any

from wartable.bots.levels import called
from wartable.engine.refusals import Refused
from wartable.referee import orders
from wartable.referee.absences import span
from wartable.referee.bot_driver import BotDriver
from wartable.referee.seat_view import SeatView
from wartable.registry import bot_names
from wartable.web.bot_offers import BotOffer, bot_offers
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer, order_button

DEADLINE_HOURS = (5 / 60, 0.25, 1, 12, 24, 48, 72, 168)
STANDING_CHOICES: dict[orders.StandingChoice, str] = {"bot": "A bot minds the seat", "pass": "Pass"}

Pick = tuple[OrderButton, bool]  # one of several buttons, and whether it is the present choice


def _offers(seat_view: SeatView[Any], seat: str) -> list[BotOffer]:
    return [] if seat_view.why_no_bot(seat) else bot_offers(seat_view.rules.id)


def doctrines_for(seat_view: SeatView[Any], seat: str) -> list[BotOffer]:
    """For wartable/doctrines.html."""
    return [offer for offer in _offers(seat_view, seat) if offer.about]


def players_for(seat_view: SeatView[Any], seat: str) -> list[tuple[str, orders.RefereeOrder, bool]]:
    """Who could play a seat, the order that makes it so, and whether they do."""
    present = seat_view.bots.get(seat)
    bots = dict.fromkeys([*(offer.name for offer in _offers(seat_view, seat)), *filter(None, [present])])
    return [
        ("A person", orders.UnseatBot(seat), not present),
        *((f"{BotOffer(bot).label} bot", orders.SeatBot(bot, seat), bot == present) for bot in bots),
    ]


def about_seat(viewer: Viewer[Any], seat: str) -> Context:
    """For wartable/minding.html."""
    chosen = viewer.seat_view.standing_choice(seat)
    no_bot = viewer.seat_view.why_no_bot(seat)
    return {
        "name": seat,
        "no_bot": no_bot and no_bot.reason,
        "players": [(viewer.button(order, label), now) for label, order, now in players_for(viewer.seat_view, seat)],
        "doctrines": doctrines_for(viewer.seat_view, seat),
        "standing": [
            (viewer.button(orders.SetStandingChoice(choice, seat), label), choice == chosen)
            for choice, label in STANDING_CHOICES.items()
            if not (no_bot and choice == "bot")
        ],
    }


def deadline_picks(viewer: Viewer[Any]) -> list[Pick]:
    present = viewer.seat_view.deadline_hours
    spans = {None: "No deadline"} | {hours: span(hours) for hours in sorted({*DEADLINE_HOURS, present or 1})}
    return [(viewer.button(orders.SetDeadline(hours), label), hours == present) for hours, label in spans.items()]


def banners(viewer: Viewer[Any], slug: str) -> Context:
    """For wartable/banners.html."""
    seat_view = viewer.seat_view
    own_bot = seat_view.bots.get(viewer.seat)
    due = {seat: seat_view.bots[seat] for seat in seat_view.waiting if seat in seat_view.bots}
    missing = [
        f"{seat}'s bot, {bot}, isn't installed on this server. Give the seat to another, or take it back."
        for seat, bot in due.items()
        if bot not in bot_names(viewer.rules.id)
    ]
    return {
        "own_bot": not viewer.state.result and own_bot and called(own_bot),
        "take_back": viewer.button(orders.UnseatBot(), "Take my seat back"),
        "bot_troubles": [*([seat_view.fault.text] if seat_view.fault else []), *missing],
        "due_by": seat_view.deadlines.get(viewer.seat) or min(seat_view.deadlines.values(), default=None),
        **_suggestion(viewer, slug),
    }


def _suggestion(viewer: Viewer[Any], slug: str) -> Context:
    """The address names the decision that it was asked for, so a suggestion goes once that is taken."""
    seat_view = viewer.seat_view
    if (
        not (viewer.site and viewer.is_waited_for)
        or viewer.is_organiser
        or seat_view.call
        or viewer.seat in seat_view.bots
        or seat_view.why_no_bot(viewer.seat)
    ):
        return {}
    decision = str(wait.seq if (wait := seat_view.waits.get(viewer.seat)) else 0)
    asking: Context = {"suggest_url": viewer.url(slug, suggest=decision)}
    if viewer.query.get("suggest") != decision:
        return asking
    try:
        move = BotDriver(viewer.referee, viewer.site.bot_pool.think).suggest(viewer.seat)
    except Refused as refused:
        return asking | {"suggestion": {"text": refused.reason}, "no_thanks": viewer.url(slug)}
    play = order_button(move.order, "Play it", None, "", viewer.url(slug))
    return asking | {
        "suggestion": move,
        "suggested_by": called(move.bot),
        "play_it": play,
        "no_thanks": viewer.url(slug),
    }
