import pytest

from chaos_sheet.domain.games.warbands.rules.scoring import SideReport
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.games.warbands.table_ids import EYE
from chaos_sheet.domain.history.telling import tell
from tests.domain.warbands.helpers import CHAMPION, MARAUDER, A, B, Camp, out, scenario, twelve


def told(camp, notable=False):
    sentences = [sentence for passage in tell(camp.campaign) for sentence in passage.sentences]
    return [sentence.text for sentence in sentences if sentence.notable is notable]


def names(camp):
    return [camp.band[id].name for id in (CHAMPION, A, B)]


def test_a_founding_recruits_and_only_the_battle_that_is_still_to_come():
    camp = Camp().fund(40)
    champion, first, second = names(camp)
    camp.enlist(camp.roster("chaos-ogre"))
    camp.play(SetUp(scenario(1), [camp.side(), SideReport(name="The Crows")]))
    assert told(camp) == [
        f"{champion} founded Ours, with {first}, {second}, and 9 Chaos Marauders.",
        "A Chaos Ogre joined Ours.",
        "Ours made ready to fight the Crows. The scenario is Clash of Warbands.",
    ]
    camp.fight()
    assert "made ready" not in " ".join(told(camp))


def test_a_death_and_a_succession_are_notable_and_the_rest_is_told_together():
    camp = Camp()
    champion, heir, other = names(camp)
    script = {"recovery": [1], "item": ["Cinder Amulet", "None"], EYE: [5, 7], "growth": [9]}
    camp.fight({CHAMPION: out()}, script)
    assert told(camp, notable=True) == [
        f"{champion} of Ours died.",
        f"{heir} became the Champion of Ours.",
    ]
    assert told(camp)[-1] == (
        f"Ours earned 9 growth points. The gods favoured {heir} with Iron Skin and {other} with "
        f"a re-roll. {heir} took the Cinder Amulet."
    )


@pytest.mark.parametrize(
    ("script", "fate"),
    [
        ({EYE: [2], "leadership": [12]}, "became Spawn"),
        ({EYE: [12], "leadership": [2]}, "became a Daemon Prince, and left"),
        ({EYE: [12], "leadership": [2], "prince": ["Stays D3 games"]}, "became a Daemon Prince"),
    ],
)
def test_each_fate_is_named(script, fate):
    camp = Camp()
    champion = names(camp)[0]
    camp.fight(script=script)
    assert told(camp, notable=True)[0] == f"{champion} of Ours {fate}."


def test_a_lost_standard_defectors_and_a_dispersal():
    camp = Camp(*twelve(a="champions-standard"))
    camp.fight(number=3, lost_standard=True)
    assert told(camp)[-1].endswith("Ours lost the Standard to Theirs.")
    foe = camp.found("Theirs", f"{MARAUDER} champion", *[MARAUDER] * 3)
    loser = camp.side({CHAMPION: out()}, foe, yielded=True)
    camp.fight(script={"defectors": [2], "recovery": [1]}, number=5, foe=loser)
    assert told(camp, notable=True)[-1] == "Theirs dispersed, with nobody left to lead."
    assert told(camp)[-2:] == [
        "Theirs lost 2 Chaos Marauders.",
        "2 Chaos Marauders went over to Ours.",
    ]
