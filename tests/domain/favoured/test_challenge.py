from itertools import combinations
from math import dist

import pytest
from attrs import evolve

from chaos_sheet.domain.games.favoured import challenge_sheet, rules
from chaos_sheet.domain.games.favoured.challenge import EndChallenge, Fight
from chaos_sheet.domain.games.favoured.effects import LOOT
from chaos_sheet.domain.games.favoured.forest_map import forest_map, wood_centres, wood_width
from chaos_sheet.domain.games.favoured.game import FAVOURED
from chaos_sheet.domain.games.favoured.history import latest_lines
from chaos_sheet.domain.games.favoured.series import FEWEST_WOODS, MOST_WOODS, Ending
from chaos_sheet.domain.games.warbands.entries import Mark
from chaos_sheet.domain.history.telling import tell
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.tables import RuleError
from tests.domain.favoured.helpers import HELM, NO_GUARDIAN, WHIP, A, B, Forest
from tests.helpers import load_campaign, save_campaign, shipped

TROLL, MINOTAUR, OGRE_CHAMPION, OGRE, FORSAKEN = range(1, 6)


def facing(guardian, mark=None):
    forest = Forest()
    if mark:
        forest.play(rules.SetMark(forest.id, A, shipped().entry(f"warbands/marks/{mark}", Mark)))
    forest.meet(A, guardian)
    return forest


def fight_round(forest, loot=None, **dice):
    """Fights one round with these dice and no others. A string is the faces of one throw."""
    script = {LOOT: [loot] if loot else []}
    for purpose, throws in dice.items():
        script[purpose.rstrip("_")] = [
            Roll(sum(map(int, throw)), tuple(map(int, throw))) if isinstance(throw, str) else throw
            for throw in throws
        ]
    forest.play(Fight(forest.id, rounds=1), script)
    assert len(forest.asked) == sum(map(len, script.values()))


def needed(forest):
    grid = challenge_sheet.rolls_needed(forest.hero(), forest.clash.challenge)
    return [" ".join(figure.value for figure in row[1:]) for row in grid.rows]


def told(forest):
    return [sentence for passage in tell(forest.campaign) for sentence in passage.sentences]


@pytest.mark.parametrize(
    ("guardian", "mark", "rolls"),
    [
        (TROLL, None, ["First 3+ 3+ 5+ –", "Second 5+ 3+ – 4+"]),
        (MINOTAUR, "tzeentch", ["First 3+ 3+ 5+ 6+", "Second 4+ 3+ – –"]),
        (OGRE, "nurgle", ["First 3+ 3+ 4+ –", "Second 6+ 4+ – –"]),
        (FORSAKEN, None, ["First 3+ 3+ 4+ –", "Second 4+ 4+ 6+ –"]),
    ],
)
def test_the_rolls_needed(guardian, mark, rolls):
    assert needed(facing(guardian, mark)) == rolls


def test_a_slain_guardian_does_not_strike_and_only_its_own_wounds_score():
    forest = facing(OGRE)
    fight_round(forest, HELM, fear=[8], hit=["3456"], wound=["3456"])
    assert (forest.clash.challenge, forest.items()) == (None, ["Helm of Many Eyes"])
    assert (forest.hero().wounds_caused, forest.hero().wounds_left) == (3, 2)


def test_fear_regeneration_a_stomp_and_a_break_test():
    forest = facing(TROLL)
    dice = {"hit": ["4551", "221"], "wound": ["33", "3"], "ward": ["34"], "save": ["4"]}
    fight_round(forest, fear=[9], **dice)
    assert latest_lines(forest.series)[-1] == (
        "Round 1. A is afraid, and fights at WS 1. A hits with 2 of 4: 2 wounds, 1 saved. "
        "The Troll misses. The Troll stomps: 1 wound."
    )
    assert (forest.hero().wounds_left, forest.clash.challenge.wounds_lost) == (1, 1)
    dice = {"hit": ["3111", "444"], "wound": ["3", "2"], "ward": ["3"], "break_": [4]}
    fight_round(forest, WHIP, fear=[8], **dice)
    assert "The Troll flees from A. He has 1 wound left." in latest_lines(forest.series)[-1]
    assert (forest.hero().wounds_caused, forest.items()) == (2, ["Whip of Subversion"])


@pytest.mark.parametrize(("test", "goes_on"), [(7, True), (8, False)])
def test_a_beaten_hero_loses_his_frenzy_and_may_flee_without_loot(test, goes_on):
    forest = facing(MINOTAUR, "khorne")
    fight_round(forest, hit=["11111", "411"], wound=["3", "1"], save=["4"], break_=[test])
    assert forest.hero().frenzy_lost and not forest.items()
    assert (forest.clash.challenge is not None) == goes_on
    if goes_on:
        fight_round(forest, fear=[2], hit=["1111", "1111"], wound=["1"])


def test_a_forsaken_rolls_its_attacks_and_a_death_ends_the_game_and_is_notable():
    forest = facing(FORSAKEN)
    fight_round(forest, attacks=[1], hit=["1111", "11"])
    fight_round(forest, attacks=[2], hit=["1111", "444"], wound=["444"], save=["333"])
    assert forest.hero().slain and forest.clash.must_end
    [start, search] = told(forest)
    assert (start.notable, search.notable) == (False, True)
    assert search.text == "In wood 1, A was slain by a Forsaken."
    assert FAVOURED.history.items(forest.campaign, forest.id)[-1].notes[0].startswith("Round 2.")
    forest.score(0, 0)
    forest.play(rules.NextGame(forest.id))
    assert forest.hero().wounds_left == 2


def test_the_chronicle_tells_deeds_and_leaves_out_counters_and_empty_woods():
    forest = Forest()
    forest.search(A, OGRE, HELM, fight="guardian-slain")
    forest.search(B, NO_GUARDIAN, 1)
    forest.play(rules.CountWounds(forest.id, B, 3))
    forest.eye(B, 9)
    forest.meet(B, TROLL)
    assert told(forest)[-1].text == "In wood 3, B came to face a Troll."
    forest.play(EndChallenge(forest.id, Ending.HERO_FLEES), {"wounds": ["0"]})
    forest.score(200, 0, {"forfeit": [1]})
    assert [sentence.text for sentence in told(forest) if not sentence.record] == [
        "Game 1 of A against B began, among eight woods.",
        "In wood 1, A slew an Ogre and found the Helm of Many Eyes.",
        "B beat a unit champion and was given Dark Fury by the gods.",
        "In wood 3, B fled from a Troll.",
        "B lost Dark Fury.",
    ]


def test_spawndom_is_notable():
    forest = Forest()
    forest.eye(B, 2, leadership=[12])
    assert [sentence.notable for sentence in told(forest)] == [False, True]


def test_the_helm_re_rolls_misses_and_slaanesh_knows_no_fear():
    forest = Forest()
    forest.play(rules.SetMark(forest.id, A, shipped().entry("warbands/marks/slaanesh", Mark)))
    forest.search(A, NO_GUARDIAN, HELM)
    forest.meet(A, OGRE)
    fight_round(forest, 1, hit=["3111", "332"], wound=["333"])
    assert forest.hero().wounds_caused == 3


def test_an_open_challenge_is_saved_and_holds_up_the_game(tmp_path):
    forest = facing(OGRE_CHAMPION, "nurgle")
    fight_round(forest, fear=[2], hit=["3111", "1111"], wound=["3", "1"], break_=[2])
    save_campaign(forest.campaign, tmp_path / "c.toml")
    assert load_campaign(tmp_path / "c.toml") == forest.campaign
    id = forest.id
    for command in (rules.Search(id, B, 2), rules.NextTurn(id), rules.Score(id, (0, 0))):
        with pytest.raises(RuleError, match="Ogre Champion must end first"):
            forest.play(command)


def test_each_hero_and_each_table_has_a_card():
    forest = facing(OGRE)
    cards = FAVOURED.sheets.sheet(forest.campaign, forest.id, SheetPurpose.CARD).followers
    assert [card.title for card in cards] == ["A", "B", "Loot", "Eye of the Gods"]
    troll = cards[0].sections[1].blocks[0].rows[0]
    assert " ".join(figure.value for figure in troll) == "Troll 3+ 3+ 5+ 5+ 3+ –"


@pytest.mark.parametrize("woods", range(FEWEST_WOODS, MOST_WOODS + 1))
def test_the_woods_fit_a_four_foot_table_with_six_inch_paths(woods):
    centres = wood_centres(woods)
    narrowest = min(dist(*pair) for pair in combinations(centres, 2)) - wood_width(woods)
    assert narrowest == pytest.approx(6)
    zones = forest_map(evolve(Forest().clash, woods=woods, searched=(2,))).zones
    assert all(0 <= inches <= 48 for zone in zones for point in zone.outline for inches in point)
    assert sum(bool(zone.label) for zone in zones) == woods
    assert [zone.label for zone in zones if zone.hole] == ["2"]
