"""Corners where a rule meets another."""

from attrs import evolve

from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.enums import Rank
from chaos_sheet.domain.games.warbands.model import Gift
from chaos_sheet.domain.games.warbands.roster_draft import RosterOccasion
from chaos_sheet.domain.games.warbands.rules.post_game import PostGame, result_of
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport, Report, SideReport
from chaos_sheet.domain.games.warbands.selection import broken_rules
from chaos_sheet.domain.games.warbands.sheets import roster
from tests.domain.warbands.helpers import (
    CHAMPION,
    MARAUDER,
    A,
    B,
    Camp,
    model,
    out,
    scenario,
    twelve,
)

EYE = table_ids.EYE


def notes(camp, id=None):
    return " ".join(n for step in camp.campaign.subjects[id or camp.id].steps for n in step.notes)


def changed(roster, id, **changes):
    return broken_rules(roster.with_model(evolve(roster.band[id], **changes)))


def test_the_last_one_standing_beats_a_strangers_points():
    camp, foe = Camp(), SideReport(name="Theirs", beaten=True)
    report = Report(scenario(5), [camp.side({CHAMPION: out(), A: out()}, typed_points=48), foe])
    assert result_of(camp.campaign, report).winner == 0


def test_a_summoning_changes_no_veteran_and_brings_only_followers():
    camp = Camp(underdog=True)
    roster = camp.roster(
        "daemons:plaguebearer", occasion=RosterOccasion.SUMMONING, rivals_value=200
    )
    assert broken_rules(roster) == []
    assert "as they are" in changed(roster, 4, rank=Rank.ASPIRANT)[0]
    assert "only followers" in changed(roster, 13, rank=Rank.ASPIRANT)[0]


def test_a_daemons_mark_gives_it_nothing():
    assert model("daemons:pink-horror", 1).ward == model("daemons:plaguebearer", 1).ward == 5
    assert roster.special_rules(model("daemons:bloodletter", 1))[0].line == "Daemon of Khorne."


def test_a_new_shaman_sheds_his_armour():
    camp = Camp()
    camp.fight(script={EYE: [5, 12], "apotheosis": ["A gift"], "gift": ["Tribal Shaman"]})
    assert (camp.band[A].level, camp.band[A].save) == (1, None)


def test_an_heirs_clash_of_marks_is_noted_and_excuses_no_recruit():
    camp = Camp(*twelve(a="khorne")[:11], f"{MARAUDER} nurgle").fund(50)
    camp.fight({CHAMPION: out()}, {"recovery": [1]})
    clash = "A Champion of Khorne leads no model of Nurgle."
    assert clash in notes(camp)
    assert broken_rules(camp.roster(MARAUDER)) == []
    assert broken_rules(camp.roster(f"{MARAUDER} nurgle")) == [clash]


def test_the_cap_on_allies_ignores_what_is_bought_with_them():
    roster = Camp().fund(200).roster(*["beasts:gor"] * 5, *[MARAUDER] * 5)
    assert "a value of 100 allows 25" in broken_rules(roster)[0]


def test_growth_buys_no_second_standard_and_sheds_no_rank_or_gift():
    camp = Camp(*twelve(a="champions-standard")).fund(50)
    assert broken_rules(camp.roster(f"{MARAUDER} aspirant champions-standard")) == [
        "A warband has one Standard."
    ]
    assert "cannot give up a gift" in changed(camp.roster(), A, gifts=())[0]
    assert "until he dies" in changed(camp.roster(), B, rank=Rank.FOLLOWER)[0]
    renamed = Gift(camp.band[A].gifts[0].rule, "Rag")
    assert changed(camp.roster(), A, gifts=(renamed,)) == []


def test_wargear_from_the_gods_is_mundane_and_adds_no_value():
    camp = Camp()
    camp.fight(script={EYE: [5, 12], "apotheosis": ["Wargear"], "wargear": ["Chaos Armour"]})
    assert camp.band.value == 100
    assert "Ensorcelled Weapon" not in camp.offered("wargear")[0]


def test_a_band_that_routs_loses_though_the_others_draw():
    camp = Camp()
    sides = [camp.side(routed=True), *(SideReport(name=name) for name in "XYZ")]
    camp.play(PostGame(Report(scenario(7), sides)))
    assert "against X, Y, and Z. Lost" in notes(camp)


def test_the_standard_is_not_won_back_from_a_namesake():
    camp = Camp(*twelve(a="champions-standard"))
    captor, namesake = (camp.found("Twin", *twelve()) for _ in range(2))
    camp.fight(number=3, foe=camp.side(id=captor), lost_standard=True)
    camp.fight(number=2, foe=camp.side(id=namesake, routed=True))
    assert camp.band.fortunes.lost_standard.captor == captor


def test_a_gifted_chariot_rolls_for_recovery():
    camp = Camp()
    roster = camp.roster(occasion=RosterOccasion.BY_HAND)
    chariot = next(
        e for e in camp.library.catalogue(table_ids.MOUNTS).entries if "Chariot" in e.name
    )
    camp.enlist(roster.with_model(evolve(roster.band[CHAMPION], mount=chariot)))
    camp.fight({CHAMPION: ModelReport(mount_out=True)}, {"recovery": [1]})
    assert camp.band[CHAMPION].mount is None


def test_a_band_with_no_heir_is_not_ended_by_the_obvious_choice():
    camp = Camp(f"{MARAUDER} champion", *[MARAUDER] * 5)
    camp.fight(script={EYE: [12]})
    assert not camp.band.fortunes.dispersed
    assert camp.offered("apotheosis")[0][-1] == "Daemonhood"
