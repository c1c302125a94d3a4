import pytest

from chaos_sheet.domain.games.warbands.enums import Deployment, Tag
from chaos_sheet.domain.games.warbands.rules.post_game import result_of
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport, Report, SideReport
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.games.warbands.selection import broken_rules
from tests.domain.warbands.helpers import CHAMPION, MARAUDER, A, B, Camp, out, scenario, twelve

DOWN = {n: out() for n in (CHAMPION, A, B)}


@pytest.fixture
def camp():
    camp = Camp(*twelve(a="champions-standard"))
    camp.foes = [camp.found(name, *twelve()) for name in ("Second", "Third", "Fourth")]
    return camp


def judged(camp, number, *sides):
    tallies = [
        camp.side(id=id, **side) for id, side in zip([camp.id, *camp.foes], sides, strict=False)
    ]
    result = result_of(camp.campaign, Report(scenario(number), tallies))
    return result.winner, result.totals


@pytest.mark.parametrize(
    ("number", "ours", "theirs", "winner", "totals"),
    [
        (1, {}, {}, None, [0, 0]),
        (1, {"routed": True}, {"models": DOWN}, 1, [84, 0]),
        (1, {"models": {9: ModelReport(out=True, in_their_zone=True)}}, {}, 1, [0, 8]),
        (2, {"at_monolith": 3}, {"slain_at_monolith": 2, "passed_rout": True}, 0, [110, 10]),
        (2, {"models": {9: ModelReport(in_their_zone=True)}}, {}, None, [0, 0]),
        (3, {"lost_standard": True}, {"models": DOWN, "passed_rout": True}, 1, [84, 18]),
        (3, {"lost_standard": True}, {"models": DOWN, "lost_standard": True}, 0, [84, 18]),
        (4, {"slew_monster": True, "models": DOWN}, {}, 0, [84, 0]),
        (4, {"slew_monster": True, "models": DOWN}, {"slew_monster": True}, 1, [84, 0]),
        (4, {"models": {9: out()}}, {"models": DOWN}, 0, [8, 84]),
        (5, {"yielded": True}, {"models": {CHAMPION: out()}}, 1, [48, 0]),
        (5, {"models": DOWN}, {"models": {CHAMPION: out()}}, 1, [48, 84]),
        (5, {"models": {A: ModelReport(fled_the_ring=True)}}, {}, 1, [0, 18]),
        (6, {"shards": 3, "models": DOWN}, {"shards": 2}, 0, [0, 84]),
        (6, {"shards": 3, "models": DOWN}, {"shards": 3}, 1, [0, 84]),
        (6, {"shards": 7, "routed": True}, {}, 1, [0, 0]),
    ],
)
def test_who_wins(camp, number, ours, theirs, winner, totals):
    assert judged(camp, number, ours, theirs) == (winner, totals)


def test_four_players(camp):
    routed, passed = {"routed": True}, {"passed_rout": True}
    assert judged(camp, 7, routed, routed, {}, routed)[0] == 2
    to_third = {"models": {CHAMPION: ModelReport(out=True, out_to=2)}, **passed}
    assert judged(camp, 7, to_third, passed, {}, routed) == (2, [50, 50, 98, 50])


@pytest.mark.parametrize("recovery", [1, 6])
def test_a_lost_standard_stays_lost_until_its_captors_monolith_falls(camp, recovery):
    captor, other, _ = camp.foes

    def flown():
        return any(each.has(Tag.STANDARD) for each in camp.band.models)

    camp.fight(
        {A: out()}, {"recovery": [recovery]}, number=3, foe=camp.side(id=captor), lost_standard=True
    )
    camp.fight(number=2, foe=camp.side(id=other, routed=True))
    camp.fight(number=1, foe=camp.side(id=captor, routed=True))
    rule = ["The Standard must be won back first."]
    assert (
        not flown()
        and broken_rules(camp.fund(9).roster(f"{MARAUDER} aspirant champions-standard")) == rule
    )
    camp.fight(number=2, foe=camp.side(id=captor, routed=True))
    assert (flown(), camp.band.fortunes.lost_standard) == (True, None)


def test_the_ring_rolls_recovery_once_and_never_for_a_coward():
    camp = Camp()
    camp.fight({A: out(), B: ModelReport(fled_the_ring=True)}, {"recovery": [4]}, number=5)
    assert [each.id for each in camp.band.characters] == [CHAMPION, A]
    assert sum(getattr(each, "purpose", "") == "recovery" for each in camp.asked) == 1


@pytest.mark.parametrize(
    ("victors_mark", "kept"), [("", True), ("khorne", True), ("nurgle", False)]
)
def test_a_yield_gives_up_followers_who_may_lose_their_marks(victors_mark, kept):
    camp = Camp(*twelve(champion=victors_mark)[:11])
    loser = camp.found("Theirs", *(f"{each} khorne" for each in twelve()[:9]))
    camp.fight(script={"defectors": [2]}, number=5, foe=camp.side(id=loser, yielded=True))
    joined = camp.band.models[11:]
    assert [(bool(m.mark), m.apostate) for m in joined] == [(kept, not kept)] * 2
    assert (camp.band.value, camp.band_of(loser).worth, len(camp.band_of(loser).models)) == (
        120,
        80,
        7,
    )


def test_each_shard_arms_d3_followers_or_one_with_anything():
    camp = Camp()
    script = {
        "shard": [3, 6],
        "upgrade": ["Flail for Chaos Marauder", "Great Weapon for Chaos Marauder"],
        "trade": ["One of anything"],
        "wargear": ["Chaos Armour"],
    }
    camp.fight(script=script, number=6, shards=2)
    armed = [[gear.id for gear in each.bought[2:]] for each in camp.band.followers]
    assert armed[:3] == [["flail", "chaos-armour"], ["great-weapon"], []]
    assert camp.band.value == 100 + 2 + 3 + 4


def set_up(camp, number, script):
    sides = [camp.side(id=id) for id in [camp.id, *camp.foes][: scenario(number).contest.players]]
    camp.play(SetUp(scenario(number), sides), script)
    return camp.band.fortunes.fixture


def test_the_usual_set_up_rolls_ties_again_and_adds_one_for_deploying_first(camp):
    fixture = set_up(
        camp, 1, {"roll-off": [3, 3, 2, 5, 4, 4], "deployment": ["Diagonal"], "manner": [4]}
    )
    assert (
        fixture.deployment is Deployment.DIAGONAL
        and camp.band_of(camp.foes[0]).fortunes.fixture == fixture
    )
    assert fixture.orders == (
        "Diagonal, with the choice of zone to Ours.",
        "Deployment begins with Second.",
        "They deploy a model each in turn.",
        "The choice of first turn goes to Second.",
    )
    camp.fight()
    assert camp.band.fortunes.fixture is None


def test_the_other_set_ups(camp):
    assert set_up(camp, 2, {"roll-off": [6, 1], "role": ["Defend"]}).sides == (
        camp.foes[0],
        camp.id,
    )
    assert (
        "Third, Fourth, Ours, Second" in set_up(camp, 7, {"roll-off": [2, 1, 5, 5, 6, 3]}).orders[0]
    )
    camp.fight(foe=SideReport(name="Nobody"))
    assert set_up(camp, 5, {}).orders[0].endswith("Second.")
