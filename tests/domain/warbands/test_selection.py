import pytest
from attrs import evolve

from chaos_sheet.domain.games.warbands import hiring, table_ids
from chaos_sheet.domain.games.warbands.enums import Rank, Stat
from chaos_sheet.domain.games.warbands.roster_draft import RosterOccasion
from chaos_sheet.domain.games.warbands.rules.enlisting import Enlist
from chaos_sheet.domain.games.warbands.selection import advice, broken_rules
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.tables import RuleError
from tests.domain.warbands.helpers import CHAMPION, MARAUDER, A, Camp, founding, model, twelve
from tests.helpers import shipped, shipped_pack

M, LEADER = "chaos-marauder", "chaos-marauder champion"
FIVE = (LEADER, M, M, M, M)


@pytest.mark.parametrize(
    ("models", "rule"),
    [
        (("chaos-warrior champion", "chaos-warrior"), "3 to 20 models"),
        ((M,) * 5, "one Champion"),
        ((LEADER, M, M, M), "At least 25% must go on Core"),
        ((*FIVE, "chaos-ogre", "chaos-ogre"), "At most 50% may go on Special"),
        (("chaos-warrior champion", "chaos-warrior", "beasts:gor"), "one book"),
        ((*FIVE, "chaos-warrior"), "highest Leadership"),
        ((LEADER, *[f"{M} aspirant"] * 4), "At most 3 models may be Aspiring"),
        ((*FIVE, *["marauder-horseman javelins"] * 2), "only a quarter may"),
        ((*FIVE, f"{M} upgraded"), "Only a founding Champion"),
        ((*FIVE, f"{M} outrider"), "no gift"),
        ((*FIVE, f"{M} aspirant outrider the-clarion"), "one gift"),
        ((*FIVE, *[f"{M} aspirant outrider"] * 2), "Outrider may be taken only once"),
        ((*FIVE, f"{M} aspirant khorne tribal-shaman"), "cannot be a wizard"),
        ((*FIVE, f"{M} aspirant light-armour tribal-shaman"), "may not use light armour"),
        ((*FIVE, f"{M} aspirant cinder-amulet"), "Only the Champion has magic items"),
        ((f"{LEADER} cinder-amulet gnawing-blade", *FIVE[1:]), "only 20 points"),
        ((f"{LEADER} quickblood-sword gnawing-blade", *FIVE[1:]), "cannot be carried with"),
        ((f"{LEADER} stolen-hellfire", *FIVE[1:]), "from another book"),
        ((*FIVE, f"{M} flail great-weapon"), "choose between Flail and Great Weapon"),
        ((*FIVE, "chaos-warhound vanguard"), "no weapon or armour"),
        ((*FIVE, "chaos-warhound khorne"), "cannot bear the mark"),
        ((f"{LEADER} khorne", *FIVE[1:], f"{M} nurgle"), "leads no model of Nurgle"),
        ((*FIVE, f"{M} khorne", f"{M} slaanesh"), "may not be the only marks"),
        ((*FIVE, f"{M} tzeentch", f"{M} nurgle"), "may not be the only marks"),
    ],
)
def test_each_broken_rule_of_a_new_band_is_named(models, rule):
    [broken] = broken_rules(founding(*models))
    assert rule in broken


def test_rare_models_flyers_and_big_models():
    gors = "gor champion", "gor", "gor", "gor"
    assert broken_rules(founding(*gors, "harpy", "harpy", book=table_ids.BEASTS)) == [
        "2 models fly, and only one may."
    ]
    assert "At most 25% may go on Rare models." in broken_rules(founding(*FIVE, "chaos-spawn"))
    rule = "Dragon Ogre has more than 3 Wounds in its book."
    assert rule in broken_rules(founding(*FIVE, "dragon-ogre"))
    assert rule not in broken_rules(founding(*FIVE, "dragon-ogre", true_wounds=True))


def test_three_marks_may_mix_and_khorne_with_tzeentch_is_only_discouraged():
    assert broken_rules(founding(*FIVE, f"{M} khorne", f"{M} slaanesh", f"{M} nurgle")) == []
    uneasy = founding(*FIVE, f"{M} khorne", f"{M} tzeentch")
    assert broken_rules(uneasy) == [] and "uneasy" in advice(uneasy.band)


def test_prices_and_saves():
    [knight] = founding("chaos-knight champion upgraded tzeentch lance cinder-amulet").band.models
    assert (knight.kind, knight.hire, knight.worth, str(knight.rating(Stat.A))) == (
        "Doom Knight",
        54,
        54,
        "3",
    )
    assert (knight.save, knight.ward) == (1, 5)
    assert (model(MARAUDER, 1).save, model(f"{MARAUDER} chaos-armour", 1).save) == (5, 3)


def test_there_are_26_gifts():
    assert len(shipped().catalogue(table_ids.GIFTS).entries) == 26


def test_switches_open_marks_items_and_books():
    gors = ("gor champion khorne", *["gor"] * 4)
    assert len(broken_rules(founding(*gors, book=table_ids.BEASTS))) == 1
    marked = founding(*gors, book=table_ids.BEASTS, marked_beasts=True)
    assert (broken_rules(marked), marked.band[CHAMPION].hire) == ([], 9)
    flying = (f"{LEADER} champions-standard pennant-of-the-red-wind", *FIVE[1:])
    assert [len(broken_rules(founding(*flying, any_item=on))) for on in (False, True)] == [1, 0]
    book = hiring.new_book(shipped(), "Ogres")
    library, own = Library([shipped_pack(), Pack([book])]), ("warrior champion", *["warrior"] * 5)
    assert [
        len(broken_rules(founding(*own, book=book.id, library=library, other_books=on)))
        for on in (False, True)
    ] == [1, 0]
    for slaves in (False, True):
        roster = Camp(slaves=slaves).fund(10).roster()
        assert (
            bool(broken_rules(roster.with_model(model("ogres:warrior", 99, library)))) is not slaves
        )


def test_overspending_is_never_allowed_but_another_rule_may_be_broken():
    camp = Camp().fund(7)
    with pytest.raises(RuleError, match="only 7"):
        camp.enlist(camp.roster(MARAUDER))
    id = camp.play(Enlist(founding(*FIVE, "chaos-warrior")))
    assert (
        camp.campaign.subjects[id].steps[0].notes[-1].startswith("Against the rules: The Champion")
    )


def test_growth_lifts_the_limits_of_size_and_cuts_wounds_to_three():
    camp = Camp().fund(300)
    roster = camp.roster("dragon-ogre", "chaos-spawn", *[MARAUDER] * 10)
    assert broken_rules(roster) == []
    camp.enlist(roster)
    assert (camp.stat(13, "W"), camp.band[13].rating(Stat.W, true_wounds=True).value) == (
        "3",
        4,
    )


def test_a_vacancy_is_filled_by_purchase_or_by_a_follower_of_higher_leadership():
    camp = Camp().fund(100)
    assert broken_rules(camp.roster(f"{M} aspirant outrider")) == []
    assert "is an ally" in broken_rules(camp.roster("beasts:gor aspirant"))[0]
    camp.enlist(camp.roster("chaos-warrior"))
    for id, count in ((13, 0), (12, 1)):
        promoted = camp.roster().with_model(evolve(camp.band[id], rank=Rank.ASPIRANT))
        assert (len(broken_rules(promoted)), promoted.cost) == (count, 0)


def test_a_character_buys_a_mark_once():
    camp, nurgle = Camp().fund(10), model(f"{M} nurgle", 0).mark
    assert (
        "Only a character"
        in broken_rules(camp.roster().with_model(evolve(camp.band[9], mark=nurgle)))[0]
    )
    camp.enlist(camp.roster().with_model(evolve(camp.band[A], mark=nurgle)))
    assert (camp.band.fortunes.bank, camp.band.value, camp.band[A].victory_points) == (8, 102, 18)
    assert (
        "never change" in broken_rules(camp.roster().with_model(evolve(camp.band[A], mark=None)))[0]
    )


def test_there_is_only_ever_one_shaman():
    camp = Camp(*FIVE, f"{M} aspirant tribal-shaman").fund(50)
    camp.enlist(camp.roster().without(6))
    assert broken_rules(camp.roster(f"{M} aspirant tribal-shaman")) == [
        "A warband has only ever one Tribal Shaman."
    ]


def test_an_underdogs_daemons_suit_his_mark_and_fade():
    camp = Camp(*twelve(champion="nurgle")[:11], underdog=True)
    summoning = {"occasion": RosterOccasion.SUMMONING, "rivals_value": 130}
    assert (
        "leads no model of Khorne"
        in broken_rules(camp.roster("daemons:bloodletter", **summoning))[0]
    )
    assert camp.roster(*["daemons:plaguebearer"] * 3, **summoning).is_overspent
    camp.enlist(camp.roster(*["daemons:plaguebearer"] * 2, **summoning))
    assert (len(camp.band.models), camp.band.broken_at, camp.band.value) == (13, 5, 100)
    camp.fight()
    assert len(camp.band.models) == 11
