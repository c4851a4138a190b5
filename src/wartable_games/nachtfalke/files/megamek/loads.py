"""A unit's ammunition in tons: how much is missing from its bins, and bins from which so much is missing."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.nachtfalke.files.megamek.ammunition import Round, round_of
from wartable_games.nachtfalke.files.megamek.damage import HEAD, is_harm, lost_locations
from wartable_games.nachtfalke.rules.blueprints import Ammunition, Bin, Build, Scar
from wartable_games.nachtfalke.rules.terms import Kind

KINDS: tuple[Ammunition, ...] = ("ballistic", "missile")
NOT_IN_TONS = (Kind.BATTLE_ARMOR, Kind.PROTOMECH)


class Shortage(Struct, frozen=True):
    tons: dict[Ammunition, float]
    unweighed: list[str]  # the names of the bins that we can't weigh
    unseen: bool  # a lost location may have held bins


def is_bin(scar: Scar) -> bool:
    return scar.element == "slot" and "shots" in scar.facts


def _is_repeat(scar: Scar) -> bool:
    """Old versions list each of a vehicle's bins a second time."""
    return is_bin(scar) and scar.facts.get("index") == "N/A"


def _weighed(scar: Scar) -> tuple[Round, int] | None:
    """What a bin holds, and how many shots it lacks."""
    held, shots = round_of(scar.facts.get("type", "")), scar.facts["shots"]
    return (held, held.per_bin - int(shots)) if held and shots.isdecimal() and int(shots) <= held.per_bin else None


def _full(each: Bin) -> Scar:
    held = round_of(each.ammunition)
    facts = {"index": str(each.slot), "type": each.ammunition, "shots": str(held.per_bin if held else 0)}
    return Scar("slot", each.location, facts)


def _emptied(scar: Scar) -> Scar:
    return replace(scar, facts=scar.facts | {"shots": "0"})


def shortage(scars: Sequence[Scar], kind: Kind, build: Build | None) -> Shortage:
    """Against a full load. The bins of a lost location are gone with it, and only the unit file remembers them."""
    tons, lost = dict.fromkeys(KINDS, 0.0), lost_locations(scars)
    listed = [scar for scar in scars if is_bin(scar)]
    if kind in NOT_IN_TONS:
        return Shortage(tons, list(dict.fromkeys(scar.facts.get("type", "") for scar in listed)), False)
    listed = [scar for scar in listed if not _is_repeat(scar)] or listed
    known = build if build and build.layout else None
    gone = [*map(_full, known.bins)] if known else listed
    bins = [scar for scar in listed if scar.location not in lost]
    bins += [_emptied(scar) for scar in gone if scar.location in lost]
    unweighed = []
    for scar in bins:
        if weighed := _weighed(scar):
            tons[weighed[0].kind] += weighed[1] / weighed[0].per_ton
        else:
            unweighed.append(scar.facts.get("type", ""))
    return Shortage(tons, list(dict.fromkeys(unweighed)), kind is Kind.MECH and not known and bool(lost - {HEAD}))


def loaded(scars: Sequence[Scar], kind: Kind, build: Build | None, spent: dict[Ammunition, float]) -> list[Scar]:
    """The scars, with bins that lack `spent` tons as nearly as can be. A bin that is left out is full."""
    kept = [
        scar
        for scar in scars
        if is_harm(scar)
        or not is_bin(scar)
        or (kind in NOT_IN_TONS and any(spent.values()))
        or (kind not in NOT_IN_TONS and not _is_repeat(scar) and (_weighed(scar) or any(spent.values())))
    ]
    if kind in NOT_IN_TONS:
        return kept
    if build and any(spent.values()) and not any(map(is_bin, kept)):
        lost = lost_locations(kept)
        kept += [_full(each) for each in build.bins if round_of(each.ammunition) and each.location not in lost]
    for ammunition in KINDS:
        kept = list(_topped(kept, ammunition, shortage(kept, kind, build).tons[ammunition] - spent[ammunition]))
    return kept


def _topped(scars: list[Scar], ammunition: Ammunition, tons: float) -> Iterator[Scar]:
    """Put tons into the first bins that have room or, if the figure is negative, take them out."""
    lost = lost_locations(scars)
    for scar in scars:
        weighed = is_bin(scar) and scar.location not in lost and not is_harm(scar) and _weighed(scar)
        if weighed and weighed[0].kind == ammunition:
            held, lacking = weighed
            shots = max(min(round(tons * held.per_ton), lacking), lacking - held.per_bin)
            tons -= shots / held.per_ton
            scar = replace(scar, facts=scar.facts | {"shots": str(held.per_bin - lacking + shots)})
        yield scar
