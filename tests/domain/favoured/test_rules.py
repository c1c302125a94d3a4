from random import Random

import pytest
from attrs import evolve

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.favoured import rules
from chaos_sheet.domain.games.favoured.challenge import Fight
from chaos_sheet.domain.games.favoured.effects import GUARDIANS, LOOT, SEARCH
from chaos_sheet.domain.games.warbands.enums import Stat
from chaos_sheet.domain.games.warbands.table_ids import EYE, NAMES
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.tables import RuleError
from tests.domain.favoured.helpers import GLAIVE, HELM, NO_GUARDIAN, TAILS, WHIP, A, B, Forest
from tests.helpers import at_random, load_campaign, save_campaign, shipped, shipped_pack


@pytest.fixture
def forest():
    return Forest()


def test_three_searches(forest):
    forest.search(A, 4, HELM, fight="guardian-slain")
    assert forest.tables() == [SEARCH, GUARDIANS, LOOT]
    assert (forest.items(), forest.hero().bonus(1)) == (["Helm of Many Eyes"], 100 + 3 * 10)
    with pytest.raises(RuleError, match="Wood 1 has been searched"):
        forest.play(rules.Search(forest.id, B, 1))
    forest.search(A, NO_GUARDIAN, 6, item=["Collar of Khorne"], **{EYE: [8]})
    assert forest.clash.challenge is None
    assert (len(forest.items()), forest.hero().model.rating(Stat.S).value) == (2, 6)
    forest.play(rules.Search(forest.id, B, 3), {SEARCH: [TAILS]})
    assert (forest.tables(), forest.items(B), forest.clash.searched) == ([SEARCH], [], (1, 2, 3))


@pytest.mark.parametrize(("wounds", "script", "kept"), [(4, {}, 2), (3, {"forfeit": [2, 3]}, 1)])
def test_a_draw_and_a_minor_loss(forest, wounds, script, kept):
    forest.search(A, NO_GUARDIAN, WHIP)
    forest.search(A, NO_GUARDIAN, HELM)
    forest.eye(B, 8)
    forest.eye(B, 9)
    for side, total in ((A, 5), (B, wounds)):
        forest.play(rules.CountWounds(forest.id, side, total))
    assert rules.totals(forest.clash, (600, 710)) == [850, 710 + 10 * wounds]
    forest.score(600, 710, script)
    assert forest.tables() == []
    assert [r.rule.name for r in forest.hero(B).rewards] == ["Slaughterer's Strength", "Dark Fury"][
        -kept:
    ]


@pytest.mark.parametrize(
    ("margin", "roll", "offered"), [(500, 0, []), (501, 11, [10, 11, 12]), (501, 12, [11, 12])]
)
def test_a_margin_of_501_makes_spawn(forest, margin, roll, offered):
    forest.score(margin, 0, {EYE: [roll]} if roll else {})
    options = [
        o.id for r in forest.asked if getattr(r, "purpose", "") == "adjust" for o in r.options
    ]
    assert sorted(int(option.partition(":")[0]) for option in options) == offered
    assert forest.hero(B).fate_name == ("Spawn" if roll else "")


def test_the_limit_is_fifty_points_a_game_and_a_duplicate_is_nothing(forest):
    forest.search(A, NO_GUARDIAN, HELM)
    forest.search(A, NO_GUARDIAN, HELM)
    forest.search(B, NO_GUARDIAN, HELM)
    assert forest.items(A) == forest.items(B) == ["Helm of Many Eyes"]
    forest.search(A, NO_GUARDIAN, WHIP)
    with pytest.raises(RuleError, match="must join the battle"):
        forest.search(A, NO_GUARDIAN, GLAIVE)
    forest.score(0, 100)
    forest.play(rules.NextGame(forest.id))
    forest.search(A, NO_GUARDIAN, GLAIVE)
    assert (len(forest.items()), forest.hero().bonus(2)) == (3, 100)


@pytest.mark.parametrize(
    ("guardian", "fight", "rolled"),
    [
        (3, "guardian-slain", [EYE, LOOT]),
        (4, "guardian-flees", [LOOT]),
        (3, "hero-flees", []),
        (1, "hero-slain", []),
    ],
)
def test_only_a_beaten_guardian_gives_loot_and_only_the_champion_an_eye(
    forest, guardian, fight, rolled
):
    forest.search(A, guardian, 1 if rolled else None, fight=fight, **{EYE: [4] * (EYE in rolled)})
    assert (forest.tables()[2:], forest.clash.must_end) == (rolled, fight == "hero-slain")


def test_what_is_carried_into_the_next_game(forest):
    forest.eye(A, 3)
    forest.eye(A, 7)
    forest.play(rules.SetWoundsLeft(forest.id, A, 0))
    assert (forest.hero().rerolls, len(forest.hero().rewards)) == (1, 1)
    forest.score(0, 0)
    forest.play(rules.NextGame(forest.id, woods=10))
    assert (forest.hero().slain, forest.hero().rerolls, forest.clash.woods) == (False, 0, 10)
    forest.score(0, 300)
    assert forest.asked == [] and forest.hero().model.rating(Stat.T).value == 5
    forest.play(rules.NextGame(forest.id))
    forest.score(0, 900, {EYE: [5]})
    forest.play(rules.NextGame(forest.id), {"heir": ["C"]})
    assert (forest.hero().name, forest.hero().rewards, forest.hero(B).model.save) == ("C", (), 2)


@pytest.mark.parametrize(
    ("total", "test", "fate", "reward"),
    [
        (2, 8, "", "Stupidity"),
        (2, 9, "Spawn", None),
        (12, 8, "Daemon Prince", None),
        (12, 9, "", "Divine Greatness"),
    ],
)
def test_the_ends_of_the_eye(forest, total, test, fate, reward):
    forest.eye(A, total, leadership=[test])
    assert (forest.hero().fate_name, next((r.rule.name for r in forest.hero().rewards), None)) == (
        fate,
        reward,
    )


def test_a_game_has_eight_turns(forest):
    for _ in range(7):
        forest.play(rules.NextTurn(forest.id))
    with pytest.raises(RuleError, match="8 turns"):
        forest.play(rules.NextTurn(forest.id))


@pytest.mark.parametrize("command", [rules.NextTurn, lambda id: rules.Score(id, (900, 0))])
def test_a_scored_game_is_closed(forest, command):
    forest.score(0, 0)
    with pytest.raises(RuleError, match="Game 1 has been scored"):
        forest.play(command(forest.id))


@pytest.mark.parametrize("seed", range(20))
def test_seeded_series_keep_the_limit_and_reload_equal(forest, seed, tmp_path):
    random = Random(seed)

    def play(command):
        anyhow = at_random(random)

        forest.campaign = run_unattended(command, forest.campaign, shipped(), anyhow).campaign

    for game in range(1, 4):
        for wood in range(1, 9):
            if not rules.why_not_search(forest.clash, wood % 2, wood):
                play(rules.Search(forest.id, wood % 2, wood))
            while forest.clash.challenge:
                play(Fight(forest.id))
        assert all(hero.item_points(game) <= 50 for hero in forest.clash.heroes)
        play(rules.Score(forest.id, (random.randrange(900), random.randrange(900))))
        play(rules.NextGame(forest.id))
    save_campaign(forest.campaign, tmp_path / "c.toml")
    assert load_campaign(tmp_path / "c.toml") == forest.campaign


def test_a_prince_fights_on_and_may_still_end_as_spawn():
    forest = Forest()
    forest.eye(A, 12, leadership=[2])
    assert (forest.hero().fate_name, forest.clash.must_end) == ("Daemon Prince", False)
    forest.play(rules.Score(forest.id, (0, 900)), {EYE: [8]})
    assert forest.hero().fate_name == "Spawn"


def test_only_the_victors_last_re_roll_is_kept_and_an_heir_renames_the_series():
    forest = Forest()
    forest.eye(A, 7)
    forest.play(rules.Score(forest.id, (900, 0)), {EYE: [7]})
    forest.play(rules.NextGame(forest.id), {"heir": ["C"]})
    assert forest.hero().rerolls == 1
    assert forest.campaign.subjects[forest.id].name == "A against C"


@pytest.mark.parametrize("typed", [("", ""), ("", "Ulf"), ("Ulf", "")])
def test_a_rolled_name_is_never_the_rivals(typed):
    catalogue = shipped().catalogue(NAMES)
    few = [evolve(names, starts=("Ul", "Ro"), ends=("f",)) for names in catalogue.entries]
    library = Library([shipped_pack(), Pack([evolve(catalogue, entries=few)])])
    for seed in range(4):
        answerer = at_random(Random(seed))
        outcome = run_unattended(rules.NewSeries(typed), Campaign(), library, answerer)
        heroes = outcome.campaign.subjects[outcome.subject].clash.heroes
        assert {hero.name for hero in heroes} == {"Ulf", "Rof"}
