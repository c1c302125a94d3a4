"""Turns, conditions, spells and the rolls that fall due."""

import re

import pytest

from chaos_sheet.domain.wfrp.effects import Defence
from chaos_sheet.domain.wfrp.enums import Incapacity, Location, Moment
from chaos_sheet.domain.wfrp.fight import turns
from chaos_sheet.domain.wfrp.fight.actions import Cast, LoseWounds, RollTest, TakeHit, play_out
from chaos_sheet.domain.wfrp.fight.blows import Reaction
from chaos_sheet.domain.wfrp.fight.model import Condition
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Injury
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.dice import DiceError, parse_dice
from chaos_sheet.errors import UserError
from tests.domain.fights.helpers import ScriptedFight, fighter, with_party

SWORD = "trappings/hand-weapon"


def duel(*holds, effects=(), **profile):
    """Otto, with I 30, against Grald, who has I 40 and whatever is given."""
    grald = fighter("Grald", (SWORD, *holds), effects=effects, **{"I": 40, **profile})
    return ScriptedFight([fighter("Otto")], [grald])


def test_turns_go_by_i_with_the_weapon_and_a_unit_goes_together():
    thug = fighter("Thug", I=35)
    slow = fighter("Axeman", ["trappings/double-handed-weapon"], I=40)
    fight = ScriptedFight([fighter("Otto", I=32)], [slow, thug, thug]).begin()
    turns_taken = [(fight.fight.round, fight.acting)]
    for _ in range(3):
        turns_taken.append((fight.next_turn().fight.round, fight.acting))
    thugs = ["Thug 1", "Thug 2"]
    assert turns_taken == [(1, thugs), (1, ["Otto"]), (1, ["Axeman"]), (2, thugs)]


def test_a_unit_attacks_in_one_action_and_spreads_over_its_foes():
    thug = fighter("Thug", I=50)
    fight = ScriptedFight([fighter("Otto"), fighter("Liesl")], [thug, thug]).begin()
    fight.attack("Thug", 10, 3, 10, 5)
    assert (fight["Otto"].wounds, fight["Liesl"].wounds) == (4, 2)


def test_one_slain_by_a_foe_of_equal_i_still_strikes():
    fight = duel(I=30).begin()
    fight.change("Otto", wounds_lost=7, sudden_death=True)
    fight.change("Grald", wounds_lost=7, sudden_death=True)
    fight.attack("Otto", 10, 5, 99)
    assert not turns.is_over(fight.table())
    fight.next_turn().attack("Grald", 10, 5, 99)
    assert fight["Otto"].is_down and fight["Grald"].is_down
    assert turns.is_over(fight.table())


def test_the_winner_of_a_round_has_ten_more_in_the_next():
    fight = duel().begin().attack("Grald", 10, 2).next_turn().next_turn()
    assert "43 against 43 (winning +10), hits" in fight.attack("Grald", 43, 1).said


def test_dodge_blow_is_tried_once_a_round():
    otto = fighter("Otto", (SWORD, "skills/dodge-blow"))
    fight = ScriptedFight([otto], [fighter("Grald", I=40, A=2)]).begin()
    assert fight.attack("Grald", 10, 30, 10, 2)["Otto"].wounds == 5


def test_a_players_hit_is_reduced_by_toughness_and_armour():
    fight = ScriptedFight([fighter("Otto", I=50)], [fighter("Grald", armour=1, T=4)]).begin()
    fight.do(TakeHit(fight["Grald"].number, Location.HEAD, 7))
    assert fight["Grald"].wounds == 5
    assert fight.do(LoseWounds(fight["Grald"].number, -9))["Grald"].wounds == 7


def test_a_plain_weapon_does_nothing_to_one_whom_only_magic_wounds():
    fight = duel(effects=[Defence(only_magic=True)]).begin().next_turn().attack("Otto", 10)
    assert fight["Grald"].wounds == 7
    assert "only by magic" in fight.said


@pytest.mark.parametrize(("stat", "said"), [("Cl", "39, passes"), ("S", "40, passes")])
def test_a_characteristic_is_tested(stat, said):
    fight = duel().begin()
    assert fight.do(RollTest(1, Stat(stat), 10), 39).said.endswith(f"39 against {said}.")


def test_a_die_that_cannot_show_the_typed_number_is_refused():
    with pytest.raises(DiceError, match="damage is a D6, which cannot show 7"):
        duel().begin().attack("Grald", 10, 7)


def test_a_condition_counts_down_and_bleeding_bleeds():
    stunned = Injury(name="Stunned", leaves=Incapacity.NO_ACTION, rounds=parse_dice("2"))
    cut = Injury(name="Cut", bleed=parse_dice("D4"))
    fight = duel().begin().change("Otto", conditions=(Condition(stunned, 2), Condition(cut)))
    fight.next_turn().next_turn(3)
    assert (fight["Otto"].wounds, fight["Otto"].can_attack) == (4, False)
    fight.next_turn().next_turn(1)
    assert (fight["Otto"].wounds, fight["Otto"].can_attack) == (3, True)


def test_fear_is_asked_each_turn_until_it_is_passed():
    fight = duel("traits/causes-fear").begin().next_turn()
    assert fight.prompt == "Otto: fear of Grald. Test Cl 29."
    assert not fight.roll_due(30)["Otto"].can_attack
    fight.next_turn().next_turn().roll_due(29)
    assert fight["Otto"].can_attack
    assert fight.next_turn().next_turn().prompt == ""


def test_terror_is_asked_at_once_and_ends_with_its_cause():
    fight = duel("traits/causes-terror").begin().roll_due(99)
    assert fight["Otto"].incapacity is Incapacity.HELPLESS
    fight.change("Grald", sudden_death=True).do(LoseWounds(fight["Grald"].number, 20), 50)
    assert fight["Otto"].can_attack


def test_frenzy_is_asked_once_blood_is_drawn():
    fight = duel("traits/frenzy").begin()
    assert fight.prompt == ""
    fight.attack("Grald", 10, 1).next_turn().next_turn()
    assert "Grald: frenzy" in fight.prompt
    assert fight.roll_due(90).attack("Grald", 10, 1)["Otto"].wounds == 7 - 1 - 2


def test_stupidity_may_cost_the_turn_and_a_roll_can_be_skipped():
    assert not duel("traits/stupidity").begin().roll_due(90, 3)["Grald"].can_attack
    fight = duel("traits/stupidity").begin().do(turns.skip_due)
    assert fight.prompt == "" and fight["Grald"].can_attack


def test_regeneration_is_asked_at_the_end_of_the_round_and_raises_the_slain():
    fight = duel("traits/regeneration").begin().change("Grald", sudden_death=True)
    fight.next_turn().do(LoseWounds(fight["Grald"].number, 20), 50)
    assert fight["Grald"].is_down
    assert not turns.is_over(fight.table())
    assert fight.next_turn().prompt == "Grald: Regeneration. Roll 4+ on a D6."
    grald = fight.roll_due(4)["Grald"]
    assert (grald.wounds, grald.is_down) == (7, False)


def test_one_who_fails_to_rise_has_lost():
    fight = duel("traits/regeneration").begin().change("Grald", sudden_death=True)
    fight.next_turn().do(LoseWounds(fight["Grald"].number, 20), 50).next_turn().roll_due(3)
    assert turns.is_over(fight.table())


def test_poison_is_asked_when_the_blow_wounds():
    poison = FightRule(on=Moment.WOUNDS, test=Stat.T, name="Poisoned", leaves=Incapacity.OUT)
    fight = duel(effects=[poison]).begin().attack("Grald", 10, 1)
    assert fight.prompt.endswith("Test T 30.")
    assert fight.roll_due(31)["Otto"].is_down


def test_a_spell_spends_its_points_and_cannot_be_cast_without_them():
    orlo = with_party().under(None)[-1].fighter
    fight = ScriptedFight([orlo], [fighter("Grald")]).begin()
    fight.do(Cast(1, 0, 2, 1), 4, 99)
    assert (fight["Orlo"].magic_points, fight["Grald"].wounds) == (17, 7 - 4)
    with pytest.raises(UserError, match="costs 18, and Orlo has 17 magic points"):
        fight.do(Cast(1, 0, 2, 18))


def test_a_spell_is_timed():
    orlo = with_party().under(None)[-1].fighter
    fight = ScriptedFight([orlo], [fighter("Grald")]).begin().do(Cast(1, 1, 2, 4), 99, 2)
    assert not fight.next_turn().next_turn()["Grald"].can_attack
    assert fight.next_turn().next_turn()["Grald"].can_attack


def test_the_fifth_of_a_unit_waits_but_a_character_does_not():
    thug = fighter("Thug", I=50)
    fight = ScriptedFight([fighter("Otto")], [*[thug] * 5, fighter("Grald", I=40)])
    for number in range(1, 6):
        fight.change(f"Thug {number}", sudden_death=True)
    assert "Thug 5 has no foe within reach" in fight.begin().attack("Thug", *[99] * 4).said
    assert "Grald at Otto" in fight.next_turn().attack("Grald", 99).said


def test_fear_is_tested_on_sight_of_any_foe():
    foes = [fighter("Thug", I=20), fighter("Grald", ["traits/causes-fear"], I=10)]
    assert "Otto: fear of Grald" in ScriptedFight([fighter("Otto")], foes).begin().prompt


def test_a_unit_with_one_gaze_calls_for_one_test():
    gaze = FightRule(on=Moment.EACH_TURN, test=Stat.WP, name="Entranced", hit=-10)
    witch = fighter("Witch", effects=[gaze], I=50)
    assert len(ScriptedFight([fighter("Otto")], [witch] * 3).begin().fight.due) == 1


def test_playing_it_out_carries_on_from_the_turn_that_it_is():
    fight = duel().begin().attack("Grald", 99).change("Grald", wounds_lost=7)
    fight.do(play_out, 10, 5, 99)
    assert fight.said.startswith("Otto at Grald") and fight.fight.round == 1


def test_playing_it_out_remembers_who_cast_and_who_fell_to_magic():
    orlo = with_party().under(None)[-1].fighter
    fight = ScriptedFight([orlo], [fighter("Grald")]).begin().change("Grald", wounds_lost=7)
    fight.do(play_out, 4, 99, 99)
    assert fight.said.startswith("Orlo casts Fire Ball")
    assert [combatant.has_cast for combatant in fight.fight.combatants] == [True, False]
    assert [felling.by_magic for felling in fight.fight.fellings] == [True]


def played_out(fight, *dice):
    """Returns the lines of each round, up to where the dice run out."""
    table = fight.table(*dice)
    with pytest.raises(AssertionError, match="did not script"):
        play_out(table)
    return [text.strip().splitlines() for text in re.split(r"Round \d", "\n".join(table.log.lines))]


def test_playing_it_out_leaves_out_the_blows_given_up_to_parries():
    fight = duel().begin().attack("Grald", 10, 1, 99, reaction=Reaction.PARRY)
    first, second = played_out(fight, 99, 99)[:2]
    assert first == []
    assert [line.split()[0] for line in second] == ["Grald", "Otto"]


def test_playing_it_out_does_not_throw_a_bomb_that_has_been_thrown():
    fight = duel("trappings/bomb", BS=90).begin()
    assert "Bomb" in played_out(fight, 99)[0][0]
    fight.attack("Grald", 99, weapon=1)
    assert "Bomb" in fight.said
    assert "Hand weapon" in played_out(fight, 99, 99)[1][0]
    assert "has already spent the 1 use of Bomb" in fight.attack("Grald", 99, weapon=1).said


def test_playing_it_out_allows_no_second_dodge_in_the_round():
    otto = fighter("Otto", (SWORD, "skills/dodge-blow"))
    fight = ScriptedFight([otto], [fighter("Grald", I=40)]).begin().change("Otto", has_dodged=True)
    assert "Otto is at W 6" in played_out(fight, 10, 1)[0][0]


def test_playing_it_out_remembers_who_is_winning():
    fight = duel().begin().attack("Grald", 10, 2)
    assert "winning +10" in played_out(fight, 99, 99)[1][0]
    fight.next_turn().next_turn()
    assert "winning +10" in played_out(fight, 99)[0][0]


def test_playing_it_out_keeps_the_targets():
    fight = ScriptedFight([fighter("Otto"), fighter("Liesl")], [fighter("Grald", I=40)]).begin()
    fight.change("Grald", target=fight["Liesl"].number)
    assert played_out(fight, 99)[0][0].startswith("Grald at Liesl")


def test_playing_it_out_lets_one_slain_at_equal_i_strike():
    fight = duel(I=30).begin().change("Grald", wounds_lost=7, sudden_death=True)
    fight.attack("Otto", 10, 5, 99).do(play_out, 10, 3)
    assert fight["Otto"].wounds == 4


def test_playing_it_out_does_not_begin_a_turn_twice():
    stench = FightRule(on=Moment.EACH_TURN, wounds=parse_dice("1"))
    fight = duel(effects=[stench]).begin()
    assert fight["Otto"].wounds == 6
    assert played_out(fight, 99)[0][0].startswith("Grald at Otto")


def test_playing_it_out_ends_the_turn_of_one_who_has_attacked():
    clumsy = Condition(Injury(name="Clumsy", hit=-20), rounds=1)
    fight = duel().begin().change("Grald", conditions=(clumsy,)).attack("Grald", 99)
    assert "99 against 33" in played_out(fight, 99, 99)[1][0]


def test_playing_it_out_keeps_a_character_on_the_detailed_chart():
    fight = duel().begin().change("Otto", wounds_lost=7)
    assert "rolling 55: head 7" in played_out(fight, 10, 1, 55, *[1] * 2)[0][0]
