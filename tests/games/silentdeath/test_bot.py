"""The bots in small positions where the right order is plain. See `dogfight` for the ships."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.games.silentdeath.dogfight import NORTH, SOUTH, Dogfight
from tests.games.silentdeath.helpers import MISSILE, TORPEDO, afterwards, founded
from tests.games.silentdeath.test_estimate import advice
from wartable.bots.bot import Choices
from wartable.engine.state import seen_by
from wartable.hexes.grid import distance
from wartable_games.silentdeath.bots import PLAYBOOK
from wartable_games.silentdeath.bots.fight.firepower import AHEAD, Combatant, Firepower
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.display import keep
from wartable_games.silentdeath.rules.fight import firing, flying
from wartable_games.silentdeath.rules.fight.board import sight
from wartable_games.silentdeath.rules.fight.shots import mean_damage
from wartable_games.silentdeath.rules.fight.state import Torpedo
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.weapons import Arc

LEAVES, EJECTS = "disengage", "abandon_ship"


def decision(position, step):
    """For A1, which is the last to move and the first to fire."""
    fight, position.state.pending = position.fight, ["Red"]
    fight.step, fight.to_fire = step, ["A1"]
    fight.to_move, fight.movers = (["A1"], ["Red"]) if step == "movement" else ([], [])
    view = seen_by(position.state, "Red")
    return PLAYBOOK.bots["heuristic"](Random(1)).decide(view, Choices(RULES, view, "Red"))


def move(position):
    return decision(position, "movement").order


def kind_of_move(position):
    return move(position).as_dict()["type"]


def aim(position):
    return decision(position, "fire").order.targets


def hurt(position, ship, boxes):
    keep(position.state, position.display(ship).after_damage(boxes, 1))
    if not position.display(ship).boxes_left:
        del position.fight.places[ship]


def cripple(position, ship):
    keep(position.state, position.display(ship).after_losing_drive())


def test_it_closes_with_a_distant_enemy():
    assert distance(move(Dogfight()).to, "0901") < 20


def test_it_gets_on_an_enemys_tail_with_its_guns_bearing():
    position = Dogfight(A1=("0922", NORTH), B1=("0912", NORTH))

    chosen = decision(position, "movement")

    hexes, arcs = sight(chosen.order.to, chosen.order.facing, "0912")
    assert hexes <= 3 and Arc.FRONT in arcs
    assert Arc.FORWARD not in sight("0912", NORTH, chosen.order.to)[1]
    assert f"damage to {position.state.ships['B1'].name}" in chosen.reason


def test_a_ship_with_one_box_outruns_a_torpedo():
    position = Dogfight(A1=("0924", NORTH))
    position.refit("A1", track="." * 19 + " 12")
    hurt(position, "A1", 19)
    position.fight.torpedoes = [Torpedo("B1", TORPEDO, 3, "A1", "0911", 1)]

    assert distance(move(position).to, "0911") > 10


def test_it_finishes_off_a_hurt_ship_and_not_the_nearest():
    position = Dogfight(A1=("0920", NORTH), B1=("0918", SOUTH), B2=("0917", SOUTH))
    hurt(position, "B2", 17)

    assert aim(position)["Cannon"] == "B2"
    assert "to destroy it" in decision(position, "fire").reason


def test_it_fires_missiles_and_torpedoes_at_a_good_target():
    position = Dogfight(A1=("0920", NORTH), B1=("0918", NORTH))
    position.refit("B1", defensive_value=8)

    assert aim(position) == dict.fromkeys(["Cannon", MISSILE, TORPEDO], "B1")


def test_it_keeps_them_from_a_target_with_decoys():
    position = Dogfight(A1=("0920", NORTH), B1=("0911", SOUTH))
    assert MISSILE in aim(position)

    position.refit("B1", ammunition=[{"item": "decoy", "count": 2}])
    assert aim(position) == {"Cannon": "B1"}


@pytest.mark.parametrize(("red", "fires"), [("defensive", False), ("sweep", True)])
def test_it_spares_a_ship_that_it_can_capture(red, fires):
    position = Dogfight(red=red, A1=("0920", NORTH), B1=("0918", SOUTH))
    cripple(position, "B1")

    assert bool(aim(position)) is fires


def test_an_offensive_ship_turns_for_home_in_time_and_leaves():
    position = Dogfight(red="offensive", turn=8, A1=("0910", NORTH), B1=("0905", NORTH))

    for turn in (8, 9):
        position.night.turn = turn
        order = move(position)
        position.put("A1", order.to, order.facing)
    position.night.turn = 10

    assert move(position) == flying.Disengage("A1")


@pytest.mark.parametrize(("damage", "turn", "kind"), [(0, 4, "fly"), (13, 3, "fly"), (13, 4, LEAVES)])
def test_a_defensive_ship_leaves_when_it_is_badly_hurt_and_may(damage, turn, kind):
    position = Dogfight(red="defensive", turn=turn, A1=("0929", SOUTH))
    hurt(position, "B2", 20)
    position.night.values["B2"] = 0
    hurt(position, "A1", damage)

    assert kind_of_move(position) == kind


def test_a_defensive_ship_doesnt_run_for_its_edge_if_the_battle_ends_before_it_may_leave():
    position = Dogfight(red="defensive", turn=3, A1=("0915", NORTH))
    position.state.house_tables = (("battle.short_turns", 3),)
    hurt(position, "A1", 13)

    assert "edge" not in decision(position, "movement").reason


@pytest.mark.parametrize(("has_a_prize", "kind"), [(False, LEAVES), (True, "fly")])
def test_an_outgunned_defender_stays_only_to_guard_a_prize(has_a_prize, kind):
    position = Dogfight(red="defensive", turn=6, A1=("0929", SOUTH))
    position.refit("B2", points=200)
    if has_a_prize:
        cripple(position, "B1")

    assert kind_of_move(position) == kind


@pytest.mark.parametrize(("blue", "kind"), [("sweep", EJECTS), ("defensive", "fly")])
def test_a_stranded_crew_eject_unless_the_enemy_would_pick_them_up(blue, kind):
    position = Dogfight(turn=6)
    position.night.operations["Blue"] = Operation(blue)
    cripple(position, "A1")

    assert kind_of_move(position) == kind


def first_to_move(bot, delegated=()):
    """A1 has to move before B1, which is then free to get on its tail. A2 and B2 are far away, and have moved."""
    position = Dogfight(A1=("0920", NORTH), B1=("0912", SOUTH))
    position.fight.step, position.state.pending, position.fight.to_fire = "movement", ["Red"], []
    position.fight.to_move, position.fight.movers = ["A1", "B1"], ["Red", "Blue"]
    position.fight.delegated = list(delegated)
    for seat, player in (("Red", bot), ("Blue", "heuristic")):
        view = seen_by(position.state, seat)
        order = PLAYBOOK.bots[player](Random(1)).decide(view, Choices(RULES, view, seat)).order
        position.put(order.ship, order.to, order.facing, position.fight.places[order.ship].hex)
        del position.fight.to_move[0], position.fight.movers[0]
        position.state.pending = ["Blue"]
    return position


def damage_to_expect(position, ship, target):
    weapons = firing.targets(position.state, ship).get(target, [])
    return sum(mean_damage(firing.shot_at(position.state, ship, each, target).attack) for each in weapons)


def test_the_search_foresees_the_enemys_reply_and_gets_the_better_exchange():
    def lead(bot):
        position = first_to_move(bot)
        return damage_to_expect(position, "A1", "B1") - damage_to_expect(position, "B1", "A1")

    assert lead("search") > lead("heuristic")


def test_ships_that_a_player_leaves_to_a_bot_are_flown_without_a_search():
    assert first_to_move("search", delegated=["Red"]).fight.places == first_to_move("heuristic").fight.places


def test_it_commits_its_sound_ships_before_its_damaged_ones():
    club = founded()
    club.correct("correct_ship", ship="A1", damage=10)
    club.correct("correct_ship", ship="A2", carries={MISSILE: 0, TORPEDO: 0})
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})

    assert not {"A1", "A2"} & set(advice(club)["ships"])


@pytest.mark.parametrize(("session_limit", "damage", "missiles"), [(5, 0, 10), (1, 2, 5)])
def test_it_repairs_and_reloads_unless_that_was_the_last_battle(session_limit, damage, missiles):
    club = afterwards({"A1": {"damage": 5, "spent": {MISSILE: 5}}}, session_limit=session_limit)

    while "Red" in club.game.waiting:
        club.game.submit("Red", advice(club))
        club.roll_any()

    assert (club.ships["A1"]["damage"], club.ships["A1"]["ammunition"][MISSILE]) == (damage, missiles)


def test_firepower_that_is_half_worked_out_is_not_shared_with_another_game():
    position, head_on, seen_meanwhile = Dogfight(), (2, False, False), []
    pair = replace(position.state.tables.fight), Combatant(position.display("A1")), Combatant(position.display("B1"))

    class Interrupted(Firepower):
        def mean(self, gun, aspect):
            seen_meanwhile.append(list(Firepower(*pair).by_bearing(aspect)))
            return super().mean(gun, aspect)

    whole = Interrupted(*pair).by_bearing(head_on)

    assert whole[AHEAD] > 0
    assert seen_meanwhile[0] == whole
