"""How the ready-made heroes fare, over seeded visits."""

from statistics import median

import pytest

from chaos_sheet.domain.games.citadel import table_ids
from chaos_sheet.domain.games.citadel.entries import ReadyHero
from chaos_sheet.domain.games.citadel.enums import Alignment
from chaos_sheet.domain.games.citadel.fighting import FightOn
from chaos_sheet.domain.games.citadel.turns import TakeTurn
from chaos_sheet.domain.games.citadel.visit import Hero, Phase
from tests.domain.citadel.helpers import Quest, hero
from tests.helpers import shipped

FULL_SIZE = 2000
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
    assert any(item.rule.combat for item in who.items)
    assert who.spells
    assert who.gold <= 2


@each_hero
def test_his_first_turn_is_short_and_seldom_fatal_even_if_he_casts_nothing(
    library, ready, thorough
):
    who = Hero.ready_made(ready, library)
    seeds = range(FULL_SIZE if thorough else 300)
    quests = [first_turn_without_spells(who, seed) for seed in seeds]
    assert share_fallen(quests, by_turn=1) < 1 / 20
    assert median_rounds(quests) <= 6


@each_hero
def test_played_sensibly_he_starts_safely_but_a_long_visit_is_dangerous(library, ready, thorough):
    who = Hero.ready_made(ready, library)
    quests = [Quest(who, seed).autoplay(10) for seed in range(FULL_SIZE if thorough else 40)]
    assert share_fallen(quests, by_turn=1) < 1 / 20
    assert median_rounds(quests) <= 6
    assert 0.2 < share_fallen(quests, by_turn=10) < 0.9


@pytest.mark.parametrize(
    ("calling", "alignment", "arms", "magic", "vitae"),
    [
        ("warrior", Alignment.EVIL, 5, 3, 15),
        ("wizard", Alignment.EVIL, 4, 6, 17),
        ("priest", Alignment.GOOD, 5, 5, 17),
        ("thief", Alignment.NEUTRAL, 6, 4, 16),
    ],
)
def test_vitae_in_place_of_skill_and_gear_makes_a_long_and_deadly_first_turn(
    calling, alignment, arms, magic, vitae, thorough
):
    who = hero(calling=calling, alignment=alignment, arms=arms, magic=magic, vitae=vitae)
    seeds = range(FULL_SIZE if thorough else 60)
    quests = [first_turn_without_spells(who, seed) for seed in seeds]
    assert share_fallen(quests, by_turn=1) > 1 / 10
    assert median_rounds(quests) > 6
