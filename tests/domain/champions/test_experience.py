"""Careers before a champion turns, and how dangerous they make him."""

from itertools import pairwise
from statistics import mean

import pytest
from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow, NewChampion
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.wfrp import sums
from chaos_sheet.domain.wfrp.entries import Career
from chaos_sheet.domain.wfrp.enums import Experience, Kind, Sex, Tier
from chaos_sheet.domain.wfrp.fight.estimate import estimate
from chaos_sheet.domain.wfrp.fight.fighter import fighter_of
from chaos_sheet.domain.wfrp.profile import Stat
from tests.domain.fights.helpers import fighter
from tests.helpers import ChampionDriver, P, rolled, with_pack

HUMAN_DICE = {"WS": [31], "S": [3], "T": [3], "W": [6], "I": [30]}
FIGHTING = (Stat.WS, Stat.S, Stat.T, Stat.W, Stat.I, Stat.A)


def start(driver, god="slaanesh", script=None, **origin):
    """Rolls a human with WS31 S3 T3 W6 I30 A1."""
    driver.switch(skill_loss=False)
    command = NewChampion(origin=Origin(god=god, **({"loner": True} | origin)))
    driver.id = driver.play(command, HUMAN_DICE | (script or {}))
    return driver.champion


def figures(champion):
    return tuple(champion.profile[stat] for stat in FIGHTING)


def names(champion):
    return [career.full_name for career in champion.careers]


def test_the_worked_example(driver):
    champion = start(driver, careers=("Mercenary", "Assassin"), experience=None)
    assert figures(champion) == (61, 4, 4, 12, 60, 4)
    assert champion.experience is Experience.VETERAN
    assert titles.subtitle(driver.campaign, champion).endswith("once a Mercenary, then an Assassin")


def test_the_starting_profile_explains_its_sum(driver):
    champion = start(driver, careers=("Mercenary", "Assassin"))
    assert sums.starting_figure(champion, Stat.WS).why.splitlines() == [
        "Starting Weapon Skill 61",
        "Human: 31",
        "Assassin: +30, the best advance of any career",
    ]
    edited = evolve(champion, profile={**champion.profile, Stat.WS: 65})
    assert sums.starting_figure(edited, Stat.WS).why.endswith("By hand: +4")


@pytest.mark.parametrize(
    ("experience", "tiers"),
    [("green", "b"), ("seasoned", "b"), ("veteran", "ba"), ("hero", "baa")],
)
def test_each_grade_has_its_careers_and_each_leads_to_the_next(library, experience, tiers):
    by_name = {career.name: career for career in library.entries(table_ids.CAREERS, Career)}
    for seed in range(25):
        outcome = rolled(
            seed, rewards=0, loner=True, wizard_level=0, experience=Experience(experience)
        )
        champion = outcome.campaign.subjects[outcome.subject]
        careers = [by_name[career.name] for career in champion.careers]
        assert "".join(career.tier[0] for career in careers) == tiers
        assert all(later.id in earlier.leads_to for earlier, later in pairwise(careers))
        assert champion.god.id in careers[0].favoured_by or not careers[0].favoured_by
        assert not any(career.races for career in careers)


def test_green_gives_skills_and_trappings_and_no_advances(driver):
    champion = start(driver, careers=("Assassin",), experience=Experience.GREEN)
    assert (figures(champion), names(champion)) == ((31, 3, 3, 6, 30, 1), ["Assassin"])
    assert "Shadowing" in driver.names(Kind.SKILL) and "Sword" in driver.names(Kind.TRAPPING)


def test_a_career_asked_for_fills_its_own_tier(driver):
    champion = start(driver, careers=("Beggar",))
    assert (names(champion)[0], len(champion.careers), champion.career) == ("Beggar", 2, "Beggar")
    champion = start(driver, careers=("templar",))
    assert (names(champion)[1:], champion.career) == (["Templar"], "Templar")


def test_words_that_are_no_career_are_kept(driver):
    champion = start(driver, careers=("Fishwife",))
    assert champion.former_life.startswith("Fishwife, then a")


@pytest.mark.parametrize("experience", list(Experience))
def test_a_wizards_levels_are_his_careers_at_any_grade(driver, experience):
    champion = start(driver, careers=("Necromancer",), wizard_level=2, experience=experience)
    assert names(champion) == ["Wizard's Apprentice", "Necromancer", "Necromancer, level 2"]
    assert figures(champion) == (41, 4, 4, 9, 50, 1)
    assert champion.former_life == "Wizard's Apprentice, then a level 2 Necromancer"
    schools = [spell.rule.school for spell in champion.state.of_kind(Kind.SPELL)]
    assert schools == ["petty"] * 2 + ["slaanesh", "necromantic", "necromantic"] * 2


def test_an_apprentice_has_petty_magic_alone(driver):
    champion = start(driver, careers=("Wizard's Apprentice",), experience=Experience.SEASONED)
    assert (champion.state.magic_level, champion.began_as_wizard) == (0, False)
    assert [spell.rule.level for spell in champion.state.of_kind(Kind.SPELL)] == [0, 0]
    assert 2 <= champion.state.magic_points <= 8


def test_a_typed_profile_gains_nothing(driver):
    driver.create("slaanesh", careers=("Templar",), experience=Experience.HERO)
    assert (driver.champion.profile, driver.champion.careers) == (P, ())


def test_a_later_careers_kit_replaces_the_like_from_an_earlier(driver):
    start(driver, careers=("Mercenary", "Templar"))
    trappings = driver.names(Kind.TRAPPING)
    assert trappings.count("Shield") == 1 and "Mail shirt" not in trappings


def test_a_womans_career_has_its_own_name(driver):
    champion = start(driver, careers=("Watchman", "Highwayman"), sex=Sex.FEMALE)
    assert champion.former_life == "Watchwoman, then a Highwaywoman"


@pytest.mark.parametrize(("master", "warrior"), [("hero", "veteran"), ("green", "green")])
def test_a_chaos_warrior_is_one_grade_below_his_master(driver, master, warrior):
    start(driver, script={table_ids.RETINUE_CHECK: [1]}, experience=Experience(master), loner=False)
    driver.play(Bestow(driver.id, table_ids.RETINUE), {table_ids.RETINUE: [40]})
    assert driver.followers[0].experience == warrior


def test_a_packs_career_without_the_new_keys_is_still_drawn(tmp_path):
    careers = 'name = "Careers"\n[[entries]]\nid = "fishwife"\nname = "Fishwife"'
    driver = ChampionDriver(with_pack(tmp_path, {table_ids.CAREERS: careers}))
    start(driver)
    first = driver.question("career")
    assert "Fishwife" in [option.label for option in first.options[: first.among]]


def test_the_catalogue_has_both_tiers_in_plenty(library):
    careers = library.entries(table_ids.CAREERS, Career)
    assert len(careers) >= 60 and sum(career.tier is Tier.ADVANCED for career in careers) >= 25
    assert all(career.advances or career.wizard for career in careers)


def duel_chances(experience, champions, runs):
    foe = fighter(WS=51, S=4, T=4, W=10, I=45, A=2, armour=1)
    chances = []
    for seed in range(champions):
        outcome = rolled(seed, experience=experience, loner=True)
        champion = outcome.campaign.subjects[outcome.subject]
        chances.append(
            estimate([fighter_of(champion.name, champion.state)], [foe], runs, seed).chance
        )
    return chances


def test_three_in_four_default_champions_beat_a_second_career_fighter(thorough):
    chances = duel_chances(Experience.VETERAN, 200 if thorough else 40, 200 if thorough else 40)
    assert mean(chance > 0.5 for chance in chances) >= 0.75


def test_the_grades_rise_in_order(thorough):
    means = [
        mean(duel_chances(grade, 200 if thorough else 20, 40 if thorough else 20))
        for grade in Experience
    ]
    assert means == sorted(set(means))
