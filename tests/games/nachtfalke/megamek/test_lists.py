"""Unit lists: pilots, and the class of damage."""

import pytest

from tests.games.nachtfalke.megamek.files import (
    CENTRE,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    LEFT_TORSO,
    RIGHT_ARM,
    RIGHT_LEG,
    RIGHT_TORSO,
    ammo,
    armor,
    at,
    element,
    entity,
    hit,
    lost,
    mul,
    pilot,
    record,
)

SURE, DOUBTFUL = False, True
PROTO_BIN = ammo("N/A", "Clan Ammo SRM-2", 10)


@pytest.mark.parametrize(
    ("motion", "inside", "damage", "doubtful"),
    [
        ("Biped", at(LEFT_TORSO, ammo(4, "IS Ammo AC/10", 0)), "none", SURE),
        ("Biped", at(RIGHT_ARM, element("slot", index=4, type="Empty")), "none", SURE),
        ("Biped", at(CENTRE, armor("Destroyed")), "damaged", SURE),
        ("Biped", at(LEFT_LEG, "<breached/>"), "damaged", SURE),
        ("Biped", at(LEFT_LEG, hit(1, 2, 3)), "damaged", SURE),
        ("BIPED", at(LEFT_ARM, "<blownOff/>"), "crippled", SURE),
        ("Biped", lost(HEAD, LEFT_LEG), "crippled", SURE),
        ("Biped", lost(HEAD, LEFT_LEG, RIGHT_ARM), "destroyed", SURE),
        ("Biped", lost(RIGHT_TORSO, RIGHT_ARM, LEFT_LEG), "crippled", DOUBTFUL),
        ("Quad", lost(RIGHT_TORSO, LEFT_LEG, RIGHT_LEG), "destroyed", SURE),
        ("Biped", lost(RIGHT_TORSO, LEFT_TORSO), "destroyed", SURE),
        ("Tripod", lost(CENTRE), "destroyed", SURE),
        ("Biped", at(CENTRE, hit(1, 2, 4)), "crippled", SURE),
        ("Biped", at(CENTRE, hit(1, 2)) + at(LEFT_TORSO, hit(1)), "destroyed", SURE),
        ("Biped", at(CENTRE, hit(4, 5)), "destroyed", SURE),
        ("Biped", at(CENTRE, hit(6, 7)), "destroyed", DOUBTFUL),
        ("Biped", at(CENTRE, hit(7, 8)), "crippled", DOUBTFUL),
        ("Tracked", '<motive damage="0" penalty="0"/><movement speed="4"/>', "none", SURE),
        ("Tracked", '<motive damage="0" penalty="1"/>', "damaged", SURE),
        ("Hover", '<turretlock direction="1"/>', "damaged", SURE),
        ("Wheeled", '<tcriticals engine="hit"/>', "damaged", SURE),
        ("Tracked", at(2, '<stabilizer isHit="true"/>'), "damaged", SURE),
        ("Tracked", lost(5), "destroyed", SURE),
        ("Vtol", lost(5), "damaged", DOUBTFUL),
        ("VTOL", lost(4, 5), "destroyed", SURE),
        ("VTOL", lost(1, prose="Trooper 1"), "damaged", SURE),
        ("Leg", at(1, armor(0, type="Internal")), "none", SURE),
        ("Jump", lost(1, 2, 3), "damaged", SURE),
        ("Jump", lost(1, 2, 3, 4) + at(5, armor()), "damaged", SURE),
        ("Jump", lost(1, 2, 3, 4), "destroyed", DOUBTFUL),
        ("Biped", at(0, PROTO_BIN) + lost(1, 3), "damaged", SURE),
        ("Biped", at(0, PROTO_BIN) + lost(2), "destroyed", SURE),
        ("Biped", lost(1, prose="Torso"), "destroyed", SURE),
        ("Biped", lost(1, prose="Head"), "damaged", SURE),  # only a ProtoMech has these there
        ("Biped", lost(3, prose="Right Arm"), "damaged", SURE),
        ("WiGE", lost(1, prose="Head"), "damaged", SURE),
        ("Tracked", lost(4, prose="Front Right Leg"), "crippled", SURE),  # a QuadVee
        ("WiGE", lost(5, prose="Left Arm"), "crippled", SURE),  # a LAM
        ("Aerodyne", '<structural integrity="5"/>', "none", SURE),
        ("Aerodyne", '<structural integrity="5"/><acriticals fcs="1"/>', "damaged", SURE),
        ("Aerodyne", '<structural integrity="0"/>', "destroyed", SURE),
    ],
)
def test_damage(read, motion, inside, damage, doubtful):
    [unit] = read("a.mul", mul(entity(inside, type=motion)))

    assert (unit["damage"], "doubt" in unit) == (damage, doubtful)


def test_an_old_protomech_starts_at_the_head(read):
    assert read("a.mul", mul(entity(at(4, PROTO_BIN), lost(1)), version=None))[0]["damage"] == "destroyed"


def test_a_squad_is_destroyed_with_its_last_trooper(read):
    squads = [entity(lost(1, 2, 3, 4), type="Leg", model=model) for model in ("(Sqd4)", "(Sqd5)")]
    squads.append(entity(lost(1, 2, 3, 4), type="Leg", crew=pilot(size=6)))

    assert [unit["damage"] for unit in read("a.mul", mul(*squads))] == ["destroyed", "damaged", "damaged"]


def test_a_record_lists_units_in_order_without_pilots_on_foot(read):
    on_foot = entity(chassis="MekWarrior", model="Ada", type="Leg")
    text = record(survivors=[on_foot, entity(model="1")], salvage=[entity(model="2")], devastated=[entity(model="3")])

    assert [(unit["model"], unit["section"], unit["damage"]) for unit in read("a.mul", text)] == [
        ("1", "survivors", "none"),
        ("2", "salvage", "none"),
        ("3", "devastated", "destroyed"),
    ]


def test_pilots(read):
    members = [element("crewMember", slot=slot, name="A", gunnery=slot + 1, piloting=3, hits=2) for slot in (1, 0)]
    crews = [pilot(hits="Dead"), pilot(gunnery=None, gunneryL=3, gunneryM=4, gunneryB=4), element("crew", *members)]

    units = read("a.mul", mul(*(entity(crew=crew) for crew in crews)))

    assert [(unit["gunnery"], unit["pilot_hits"]) for unit in units] == [(4, 6), (3, 0), (1, 2)]


def test_megamek_escapes_only_quotation_marks(read):
    text = mul(entity(crew=pilot("NAME"))).replace("NAME", "Götterdämmerung &quot;Gùn&quot; & <李> R&D;")

    assert read("a.mul", text)[0]["pilot"] == 'Götterdämmerung "Gùn" & <李> R&D;'


def test_prose_above_and_below_the_root(read):
    assert read("a.mul", f"Our lance\n\n{mul(entity())}Good luck!") == read("a.mul", mul(entity()))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (mul(entity(), entity(crew=pilot(gunnery="ace"))), "a.mul, line 6: gunnery must be a whole number from 0 to 8"),
        (mul(entity(crew=pilot(hits=9))), "line 3: hits must be 0 to 5 or Dead, not '9'"),
        (mul(entity(chassis=" ")), "line 3: the entity's chassis is missing"),
        (mul(entity(at("left"))), "line 5: a location's index must be a whole number"),
        (mul(entity(at(1, ammo(1, "IS Ammo AC/5", "few")))), "line 5: <slot shots> must be a whole number"),
        (mul(entity()).removesuffix("</entity>\n</unit>\n"), "ends too soon, inside the <entity> of line 3"),
        ("<html></html>", "begins with <unit> or <record>, not with <html>"),
        (f'\n<!DOCTYPE unit [<!ENTITY e0 "ha">{LAUGHS}]><unit>&e12;</unit>', "line 2: a unit list never has a DOCTYPE"),
        ("<unit>" + "<a>" * 200_000, "more than the limit of 200,000 tags"),
        (mul('<entity chassis="A"/>' * 10_001), "more than the limit of 10,000 units"),
        (record(["A"] * 10_001), "more than the limit of 10,000 units"),
        ("<unit " + 'a="" ' * 500_001, "more than the limit of 500,000 attributes"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_list_gets_its_line_and_cause(refusal, text, message):
    assert message in refusal("a.mul", text)
