"""How the ready-made heroes fare, over seeded visits."""

from statistics import median

import pytest

from chaos_sheet.domain.games.citadel import table_ids
from chaos_sheet.domain.games.citadel.effects import ExtraWound, effects_of
from chaos_sheet.domain.games.citadel.entries import ReadyHero
from chaos_sheet.domain.games.citadel.fighting import FightOn
from chaos_sheet.domain.games.citadel.turns import Answer, TakeTurn
from chaos_sheet.domain.games.citadel.visit import Hero, Phase
from tests.domain.citadel.helpers import Quest
from tests.helpers import shipped

CAPTIVE_GOD = 3
GATE = 7
CRONE = 11
each_hero = pytest.mark.parametrize(
    "ready", shipped().entries(table_ids.HEROES, ReadyHero), ids=lambda ready: ready.id
)


def rounds_of_each_fight(quest):
    rounds = {}
    for step in quest.adventure.steps:
        if step.visit.bout:
            rounds.setdefault(step.visit.turn, 0)
        if step.occasion.startswith("Round"):
            rounds[step.visit.turn] += 1
    return list(rounds.values())


def median_rounds(quests):
    return median(rounds for quest in quests for rounds in rounds_of_each_fight(quest))


def share_fallen(quests, by_turn):
    ends = [quest.visit for quest in quests]
    return sum(end.phase is Phase.FALLEN and end.turn <= by_turn for end in ends) / len(ends)


def first_turn_without_spells(who, seed):
    quest = Quest(who, seed)
    quest.play(TakeTurn(quest.id))
    if quest.visit.phase is Phase.FIGHT:
        quest.play(FightOn(quest.id))
    return quest


@each_hero
def test_he_comes_equipped_and_with_little_gold_unspent(library, ready):
    who = Hero.ready_made(ready, library)
    assert any(effects_of(item.rule, ExtraWound) for item in who.items)
    assert who.spells
    assert who.gold <= 2


@each_hero
def test_his_first_turn_is_short_and_seldom_fatal_even_if_he_casts_nothing(
    library, ready, thorough
):
    who = Hero.ready_made(ready, library)
    seeds = range(2000 if thorough else 300)
    quests = [first_turn_without_spells(who, seed) for seed in seeds]
    assert share_fallen(quests, by_turn=1) < 1 / 20
    assert median_rounds(quests) <= 6


@each_hero
def test_played_sensibly_he_starts_safely_but_a_long_visit_is_dangerous(library, ready, thorough):
    who = Hero.ready_made(ready, library)
    # A rate of one in twenty takes more visits to show than the others, but only their first turns.
    quests = [Quest(who, seed).autoplay(1) for seed in range(500 if thorough else 100)]
    assert share_fallen(quests, by_turn=1) < 1 / 20
    quests = [quest.autoplay(9) for quest in quests[: 200 if thorough else 30]]
    assert median_rounds(quests) <= 6
    assert 0.2 < share_fallen(quests, by_turn=10) < 0.9


@each_hero
def test_he_can_fail_a_test(library, ready):
    who = Hero.ready_made(ready, library)
    spells_won = []
    for encounter in (CAPTIVE_GOD, CRONE):
        quest = Quest(who).meet(encounter)
        quest.play(Answer(quest.id, tries=True), {"trial": [6]})
        spells_won.append(len(quest.hero.spells) - len(who.spells))
    assert 0 in spells_won


def test_the_gate_can_turn_the_priest_away(library):
    priest = library.entry(f"{table_ids.HEROES}/brother-aldric", ReadyHero)
    who = Hero.ready_made(priest, library)
    assert Quest(who).meet(GATE, {"gate": [12]}).visit.phase is Phase.AWAY
    assert Quest(who).meet(GATE, {"gate": [11]}).visit.phase is Phase.SHOP
