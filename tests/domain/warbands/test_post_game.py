import pytest

from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.enums import Rank, Tag
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport
from chaos_sheet.domain.games.warbands.table_ids import CHAMPIONS_TABLE, EYE
from chaos_sheet.domain.history.telling import tell
from tests.domain.warbands.helpers import CHAMPION, IRON_SKIN, A, B, Camp, caused, dice, out, twelve

PASS, FAIL = 7, 8


def champion_rolls(camp, total, **script):
    camp.fight({CHAMPION: caused(3)}, {CHAMPIONS_TABLE: [total], **script})


def a_rolls(camp, total, **script):
    camp.fight(script={EYE: [IRON_SKIN, total], **script})


def test_followers_return_without_a_roll_and_the_recovered_advance():
    camp = Camp()
    camp.fight({n: out() for n in range(1, 13)}, {"recovery": [2, 2, 2]})
    assert len(camp.band.models) == 12 and [each.save for each in camp.band.characters] == [4] * 3


def test_a_winners_second_roll_binds():
    camp = Camp()
    camp.fight(
        script={
            EYE: [9, 3],
            "re-roll": ["Use the winner's re-roll"],
            "growth": [dice(6, 1, 5), 1],
            "growth-re-roll": ["Re-roll 1"],
        },
        won=True,
    )
    assert (camp.stat(CHAMPION, "A"), camp.stat(CHAMPION, "T"), camp.band.fortunes.bank) == (
        "1",
        "4",
        12,
    )


def test_any_one_of_three_dice_may_be_dropped():
    camp = Camp()
    camp.fight({A: caused(3)}, {"eye": [dice(6, 2, 4)]})
    assert camp.offered("keep") == [
        ["10: Command of the Gods", "8: Slaughterer's Strength", "6: Murderous Mutation"]
    ]


def test_increases_past_the_caps_are_wasted():
    camp = Camp()
    for _ in range(4):
        champion_rolls(camp, 8)
    champion_rolls(camp, 12, increase=["+1 W"])
    champion_rolls(camp, 12)
    assert [camp.stat(CHAMPION, stat) for stat in ("Ld", "W", "A")] == ["10", "3", "2"]
    assert len(camp.band[CHAMPION].advances) == 5


def test_a_mount_takes_two_increases_is_cut_to_three_wounds_and_may_die():
    camp = Camp(*twelve(champion="nurgle")[:11])
    champion_rolls(camp, 15)
    for _ in range(2):
        champion_rolls(camp, 6, increase=["+1 A for his mount"])
    champion_rolls(camp, 6)
    assert [
        camp.stat(CHAMPION, "A"),
        camp.stat(CHAMPION, "A", mount=True),
        camp.stat(CHAMPION, "W", mount=True),
    ] == ["2", "8", "3"]
    assert camp.band.value == 140
    camp.fight({CHAMPION: ModelReport(mount_out=True)}, {"recovery": [1]})
    assert (camp.band[CHAMPION].mount, camp.band.value, camp.band.worth) == (None, 140, 100)


def test_damnation_twice_survived_makes_a_forsaken():
    camp = Camp(*twelve(a="outrider"))
    a_rolls(camp, 8)
    a_rolls(camp, 9)
    a_rolls(camp, 2, leadership=[PASS])
    assert [boon.name for boon in camp.band[A].boons] == ["Stupidity"]
    a_rolls(camp, 2, leadership=[PASS])
    forsaken = camp.band[A]
    assert [camp.stat(A, stat) for stat in ("M", "S", "A")] == ["4", "4", "D3+1"]
    assert (forsaken.kind, forsaken.rank, forsaken.gifts, forsaken.bought, forsaken.boons) == (
        "Forsaken",
        Rank.ASPIRANT,
        (),
        (),
        [],
    )
    a_rolls(camp, 12)
    assert camp.offered("apotheosis") == [["Divine Greatness", "A gift"]]


def test_a_champion_who_becomes_spawn_follows_his_heir_until_a_rout():
    camp = Camp()
    camp.fight(script={EYE: [2], "leadership": [FAIL]})
    assert (camp.band[CHAMPION].kind, camp.band[CHAMPION].rank, camp.band.champion.id) == (
        "Chaos Spawn",
        Rank.FOLLOWER,
        A,
    )
    camp.fight({CHAMPION: out()}, routed=True)
    assert camp.band[CHAMPION].has(Tag.SPAWN)
    camp.fight(routed=True)
    assert len(camp.band.models) == 11


def test_an_aspirants_twelve():
    camp = Camp()
    a_rolls(camp, 12)
    assert camp.offered("apotheosis") == [["Divine Greatness", "A gift", "Wargear"]]
    assert (camp.stat(A, "Ld"), camp.band[A].boons[0].name) == ("8", "Divine Greatness")
    a_rolls(camp, 12, apotheosis=["A gift"], gift=["Steel Lined Cloak"])
    a_rolls(camp, 12, apotheosis=["Wargear"], wargear=["Chaos Armour"])
    assert camp.band[A].save == 2
    assert {"Javelins", "Short Bow"} & set(camp.offered("wargear")[0]) == {"Javelins"}


def test_a_prince_who_leaves_at_once_shares_his_wargear():
    camp = Camp(*twelve(champion="cinder-amulet flail")[:11])
    heir = camp.band[B].name
    camp.fight(
        script={EYE: [12], "leadership": [PASS], "share": [heir, "Nobody"], "item": ["None"]}
    )
    assert [m.id for m in camp.band.characters] == [A, B] and camp.band[B].ward == 6
    assert camp.offered("veto") == camp.offered("split") == []


def test_a_prince_stays_for_his_games_and_then_takes_all_with_him():
    camp = Camp(*twelve(champion="cinder-amulet"))
    camp.fight(script={EYE: [12], "leadership": [PASS], "prince": ["Stays D3 games"], "stay": [2]})
    assert (camp.band.champion.kind, camp.stat(CHAMPION, "WS"), camp.stat(CHAMPION, "W")) == (
        "Daemon Prince",
        "9",
        "3",
    )
    camp.fight()
    assert camp.band.champion.id == CHAMPION
    camp.fight(script={"item": ["None"]})
    assert (camp.band.champion.id, camp.offered("share")) == (A, [])


@pytest.mark.parametrize(("recovery", "told"), [(1, "died."), (2, "left for the Realm of Chaos.")])
def test_the_chronicle_tells_a_princes_death_in_his_last_game_from_his_going(recovery, told):
    camp = Camp(*twelve())
    camp.fight(script={EYE: [12], "leadership": [PASS], "prince": ["Stays D3 games"], "stay": [1]})
    camp.fight({CHAMPION: out()}, {"recovery": [recovery]})
    fates = [sentence.text for sentence in tell(camp.campaign)[-1].sentences if sentence.notable]
    assert fates[0].endswith(told)


@pytest.mark.parametrize("script", [{"veto": ["The table vetoes it"]}, {"leadership": [FAIL]}])
def test_a_champion_denied_daemonhood_has_divine_greatness(script):
    camp = Camp(daemonhood=True)
    camp.fight(script={EYE: [12], **script})
    assert camp.stat(CHAMPION, "Ld") == "8"


def test_a_split_band_rolls_six_dice_for_growth_once():
    camp = Camp(daemonhood=True)
    camp.fight(
        script={EYE: [12], "leadership": [PASS], "split": ["He leaves"], "growth": [dice(1, 1, 1)]}
    )
    ours, theirs = (each.band for each in camp.campaign.every(Warband))
    assert [len(each.followers) for each in (ours, theirs)] == [6, 3]
    assert (ours.champion.id, theirs.champion.id, theirs.fortunes.famed) == (A, B, True)
    assert all(band.champion.advances for band in (ours, theirs)), "each still has his roll"
    camp.fight(script={"growth": [dice(1, 2, 3, 4, 5, 6)]})
    camp.fight(script={"growth": [dice(1, 1, 1)]})
    assert camp.band.fortunes.bank == 3 + 21 + 3


def test_a_shaman_has_his_whole_lore_or_keeps_what_he_rolled():
    models = (*twelve()[:1], "chaos-marauder aspirant nurgle tribal-shaman", *twelve()[2:])
    assert [spell.home for spell in Camp(*models).band[A].spells] == ["warbands/lore-of-nurgle"] * 6
    camp = Camp(*models, kept_spells=True)
    [first] = camp.band[A].spells
    a_rolls(camp, 12, apotheosis=["A wizard's level"])
    assert (
        camp.band[A].level,
        camp.band[A].spells[0],
        len({s.id for s in camp.band[A].spells}),
    ) == (2, first, 2)
