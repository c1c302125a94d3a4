import pytest

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.enums import Rank
from chaos_sheet.domain.games.warbands.roster_draft import RosterOccasion
from chaos_sheet.domain.games.warbands.rules.post_game import result_of
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport, Report
from chaos_sheet.domain.games.warbands.selection import broken_rules
from chaos_sheet.domain.games.warbands.table_ids import CHAMPIONS_TABLE, EYE
from tests.domain.warbands.helpers import (
    CHAMPION,
    MARAUDER,
    A,
    B,
    Camp,
    caused,
    dice,
    founding,
    model,
    out,
    scenario,
    twelve,
)


def test_twelve_marauders_are_legal_and_a_thirteenth_is_not():
    roster = founding(*twelve())
    assert ({each.hire for each in roster.band.models}, roster.cost, broken_rules(roster)) == (
        {8},
        96,
        [],
    )
    assert broken_rules(founding(*twelve(), MARAUDER)) == [
        "It costs 104 points, and there are only 100."
    ]
    camp = Camp()
    assert (camp.stat(CHAMPION, "W"), camp.stat(A, "W"), camp.band.value) == ("2", "1", 100)


@pytest.mark.parametrize(
    ("models", "ranged", "broken"), [(8, 2, 3), (9, 2, 3), (10, 2, 4), (12, 3, 4), (20, 5, 7)]
)
def test_the_ranged_cap_and_the_broken_number(models, ranged, broken):
    band = Band(models=tuple(model(MARAUDER, n) for n in range(models)))
    assert (band.ranged_cap, band.broken_at) == (ranged, broken)


def after_a_win():
    camp = Camp()
    camp.fight(
        {CHAMPION: caused(4), A: out(), B: caused(3)},
        {
            "recovery": [3],
            CHAMPIONS_TABLE: [2 + 4 + 3],
            "increase": ["+1 BS"],
            EYE: [6 + 1],
            "eye": [dice(1, 5, 1)],
            "growth": [dice(3, 5, 1)],
            "growth-re-roll": ["Keep them"],
        },
        won=True,
    )
    return camp


def after_a_loss():
    camp = after_a_win()
    camp.enlist(camp.roster(MARAUDER))
    script = {"recovery": [5, 2], CHAMPIONS_TABLE: [1 + 1 + 1], "growth": [dice(1, 5, 4)]}
    camp.fight({CHAMPION: out(1), A: out()}, script)
    return camp


def test_a_win():
    camp = after_a_win()
    assert [str(r.table.dice) for r in camp.asked if hasattr(r, "table")] == ["2D6+3", "2D6"]
    assert camp.offered("increase") == [["+1 WS", "+1 BS"]]
    assert camp.offered("keep") == [["6: Murderous Mutation", "2: Damned by Chaos"]]
    assert len(camp.offered("re-roll")) == 3
    assert (camp.stat(CHAMPION, "BS"), camp.band[A].rerolls, camp.stat(B, "WS")) == ("4", 1, "5")
    assert camp.band.fortunes.bank == 9
    camp.enlist(camp.roster(MARAUDER))
    assert (camp.band.fortunes.bank, camp.band.value) == (1, 108)


def test_a_loss():
    camp = after_a_loss()
    assert (camp.stat(CHAMPION, "M"), camp.band[CHAMPION].damned, len(camp.band.characters)) == (
        "5",
        0,
        3,
    )
    assert camp.offered("re-roll") == camp.offered("growth-re-roll") == []
    assert (camp.band.fortunes.bank, camp.band[A].rerolls) == (11, 0)


def test_an_aspirant_succeeds_and_rolls_as_the_champion():
    camp = after_a_loss()
    script = {
        "recovery": [1, 5, 1],
        "item": ["Cinder Amulet", "Rune-cut Shield"],
        "table": ["Champions Table"],
        CHAMPIONS_TABLE: [6 + 5],
        "growth": [dice(5, 4, 1)],
        "growth-re-roll": ["Keep them"],
    }
    camp.fight({CHAMPION: out(), A: out(), B: out()}, script, won=True)
    [heir] = camp.band.characters
    assert (heir.id, heir.rank, camp.stat(A, "W")) == (A, Rank.CHAMPION, "2")
    assert sum(item.points for item in heir.items) == 20
    assert camp.offered("increase") == [["+1 S", "+1 T"]]
    assert (camp.band.fortunes.bank, camp.band.value, camp.band.worth) == (21, 108, 92)


def test_with_no_aspirant_left_the_band_ends():
    camp = after_a_loss()
    camp.fight({CHAMPION: out(), A: out(), B: out()}, {"recovery": [1, 1, 1]}, won=True)
    assert (camp.band.fortunes.dispersed, camp.band.fortunes.bank) == (True, 11)


def test_the_texts_own_figures():
    khorne = ("chaos-marauder khorne champion", *["chaos-marauder khorne"] * 11)
    camp = Camp(*khorne).fund(80)
    camp.enlist(camp.roster(*[MARAUDER] * 5))
    assert camp.band.value == 140
    assert broken_rules(camp.roster(*["beasts:gor"] * 5)) == []
    assert broken_rules(camp.roster(*["beasts:gor"] * 4, "beasts:gor shield")) == [
        "Allies cost 36 points, and a value of 140 allows 35."
    ]
    camp.fight({CHAMPION: caused(3)}, {CHAMPIONS_TABLE: [6 + 6 + 3]})
    assert (camp.band[CHAMPION].mount.name, camp.band.value) == ("Juggernaut of Khorne", 195)
    camp.fight({CHAMPION: caused(2)}, {CHAMPIONS_TABLE: [14], "item": ["Helm of Many Eyes"]})
    assert camp.band.value == 220 and camp.band.fortunes.bank > 0
    assert (
        Camp(underdog=True).roster(occasion=RosterOccasion.SUMMONING, rivals_value=220).budget
        == 120
    )


def test_victory_points_in_a_clash():
    camp = Camp()
    foe = camp.found("Theirs", *twelve())
    theirs = camp.side({n: out() for n in (CHAMPION, A, 5, 6)}, foe, passed_rout=True)
    ours = camp.side({7: ModelReport(in_their_zone=True)})
    result = result_of(camp.campaign, Report(scenario(1), [ours, theirs]))
    assert [points for _, points in result.points[0]] == [48 + 18 + 16, 50, 8]
    assert (result.totals, result.winner) == ([140, 0], 0)
