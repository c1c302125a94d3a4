"""The seven worked examples of a fight."""

import pytest

from chaos_sheet.domain.wfrp.effects import Armour
from chaos_sheet.domain.wfrp.enums import Incapacity, Location
from chaos_sheet.domain.wfrp.fight import charts
from chaos_sheet.domain.wfrp.fight.actions import TakeHit
from chaos_sheet.domain.wfrp.fight.blows import Range, Reaction
from tests.domain.fights.helpers import ScriptedFight, fighter


@pytest.fixture
def fight():
    grald = fighter("Grald", WS=45, S=4, I=40, A=2)
    shirt = Armour(points=1, locations=(Location.BODY,))
    holds = ("trappings/hand-weapon", "trappings/bow")
    otto = fighter("Otto", holds, effects=[shirt], WS=33, BS=35, T=3, W=7, I=30)
    return ScriptedFight([otto], [grald]).begin()


def test_1_a_hit_on_the_body(fight):
    fight.attack("Grald", 36, 4, one_blow=True)
    assert fight["Otto"].wounds == 3
    assert fight.said == (
        "Grald at Otto, Hand weapon: 36 against 45, hits. "
        "Body: 4 (D6) + 4 (S and weapon) − 3 (T) − 1 (armour) = 4. Otto is at W 3."
    )


def test_2_a_charge_helps_only_the_first_blow(fight):
    assert "46 against 45, misses" in fight.attack("Grald", 46, one_blow=True).said
    first, second = fight.attack("Grald", 46, 1, 46, charging=True).said.splitlines()
    assert "46 against 55 (charging +10), hits. Body:" in first
    assert "46 against 45, misses" in second


def test_3_additional_damage_and_a_critical_that_kills(fight):
    fight.attack("Grald", 10, 6, 45, 6, 2, 5, one_blow=True)
    assert "Head: 6 (D6) + 6 (D6) + 2 (D6) + 4 (S and weapon) − 3 (T) = 15" in fight.said
    assert "critical of +8, rolling 05: head 14" in fight.said
    assert fight["Otto"].incapacity is Incapacity.DEAD


def test_3_with_the_test_failed_there_is_no_critical(fight):
    fight.attack("Grald", 10, 6, 46, one_blow=True)
    assert fight.said.endswith("= 7. Otto is at W 0.")
    assert fight["Otto"].can_attack


def test_4_a_parry_stops_damage_and_costs_the_next_attack(fight):
    fight.attack("Grald", 36, 4, 20, 3, one_blow=True, reaction=Reaction.PARRY)
    assert fight["Otto"].wounds == 6
    fight.next_turn().attack("Otto")
    assert fight.said == "Otto gave up 1 of the blows by parrying."
    fight.next_turn().next_turn()
    assert "99 against 33, misses" in fight.attack("Otto", 99).said


def test_5_any_damage_at_no_wounds_is_a_critical(fight):
    fight.change("Otto", wounds_lost=7)
    table = fight.table(35, 1, 1, 1)
    TakeHit(fight["Otto"].number, Location.BODY, 6)(table)
    assert "critical of +2, rolling 35: body 7" in table.log.lines[0]


@pytest.mark.parametrize(("roll", "is_killed"), [(35, False), (40, False), (41, True)])
def test_5_on_the_sudden_death_chart(fight, roll, is_killed):
    fight.change("Otto", wounds_lost=7, sudden_death=True)
    fight.do(TakeHit(fight["Otto"].number, Location.BODY, 6), roll)
    assert fight["Otto"].is_down is is_killed


def test_6_a_bow_at_long_range(fight):
    fight.attack("Otto", 25, 3, weapon=1, range=Range.LONG)
    assert "25 against 25 (long range -10), hits. Left arm:" in fight.said
    assert fight["Grald"].wounds == 7 - 2


@pytest.mark.parametrize(("roll", "place"), [(5, "left arm"), (19, "left leg"), (100, "left leg")])
def test_7_the_digits_of_the_roll_are_swapped(roll, place):
    assert charts.place_hit_by(roll).name == place
