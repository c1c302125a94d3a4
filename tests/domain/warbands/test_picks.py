"""What the builder offers, what it greys, and what it counts."""

import pytest

from chaos_sheet.domain.games.warbands import picks, table_ids
from chaos_sheet.domain.games.warbands.allowances import allowances, unclaimed
from chaos_sheet.domain.games.warbands.enums import Rank
from chaos_sheet.domain.games.warbands.roster_draft import RosterOccasion
from chaos_sheet.domain.games.warbands.selection import broken_rules
from tests.domain.warbands.helpers import Camp, founding
from tests.helpers import shipped

LEADER = "chaos-marauder champion"
FOLLOWERS = ("chaos-marauder",) * 4


def unit_reasons(roster, book=table_ids.WARRIORS):
    offers = picks.unit_offers(shipped(), roster, book)
    return {offer.model.kind: offer.reason for offer in offers}


def offered(kind, roster, id):
    return {pick.name: pick for pick in kind(shipped(), roster, roster.band[id])}


def figures(roster):
    return {allowance.name: allowance.figures for allowance in allowances(roster)}


@pytest.mark.parametrize(
    ("models", "book", "unit", "reason"),
    [
        ((), table_ids.WARRIORS, "Chaos Chariot", "only 100 points"),
        ((), table_ids.WARRIORS, "Dragon Ogre", "At most 50%"),
        ((), table_ids.WARRIORS, "Chaos Spawn", "At most 25%"),
        ((), table_ids.DAEMONS, "Bloodletter", "starts from Warriors or Beasts"),
        ((LEADER,), table_ids.BEASTS, "Gor", "one book"),
        ((f"{LEADER} khorne",), table_ids.WARRIORS, "Hellstrider of Slaanesh", "leads no model"),
    ],
)
def test_a_unit_that_cannot_be_legal_says_why(models, book, unit, reason):
    assert reason in unit_reasons(founding(*models), book)[unit]


def test_units_that_more_choices_could_make_legal_are_open_and_come_first():
    reasons = unit_reasons(founding(LEADER))
    assert reasons["Chaos Warrior"] == reasons["Chaos Knight"] == ""
    assert list(reasons.values()) == sorted(reasons.values(), key=bool)
    assert unit_reasons(founding(), table_ids.BEASTS)["Gor"] == ""


def test_a_second_flyer_and_an_ally_over_the_allowance_say_why():
    harpies = founding("gor champion", "harpy", book=table_ids.BEASTS)
    assert "only one may" in unit_reasons(harpies, table_ids.BEASTS)["Harpy"]
    reasons = unit_reasons(Camp().fund(60).roster(), table_ids.BEASTS)
    assert (reasons["Gor"], reasons["Minotaur"][:14]) == ("", "Allies cost 55")


@pytest.mark.parametrize(
    ("kind", "words", "name", "reason"),
    [
        (picks.wargear, "chaos-warhound", "Vanguard", "no weapon or armour"),
        (picks.wargear, "chaos-marauder flail", "Great Weapon", "must choose"),
        (picks.wargear, "chaos-marauder", "Marauder Chieftain", "Only a founding Champion"),
        (picks.marks, "chaos-warhound", "Khorne", "cannot bear"),
        (picks.marks, "chaos-marauder", "Nurgle", "leads no model"),
        (picks.gifts, "chaos-marauder", "Dirty Fighter", "no gift"),
        (picks.gifts, "chaos-marauder dirty-fighter", "The Clarion", "no gift"),
        (picks.gifts, "chaos-marauder aspirant", "Outrider", "only once"),
        (picks.gifts, "chaos-marauder aspirant khorne", "Tribal Shaman", "cannot be a wizard"),
        (picks.items, "chaos-marauder cinder-amulet", "Gnawing Blade", "Only the Champion"),
    ],
)
def test_a_pick_that_breaks_a_rule_says_which(kind, words, name, reason):
    roster = founding(f"{LEADER} khorne outrider", words)
    assert reason in offered(kind, roster, 2)[name].reason


@pytest.mark.parametrize("kind", [picks.wargear, picks.marks, picks.gifts, picks.items])
def test_a_pick_is_greyed_exactly_if_taking_it_breaks_a_rule(kind):
    founded = founding(f"{LEADER} khorne gnawing-blade", *FOLLOWERS)
    for roster in (founded, Camp().fund(60).roster("chaos-warrior")):
        assert not broken_rules(roster)
        for model in (roster.band.models[0], roster.band.models[-1]):
            for pick in kind(shipped(), roster, model):
                faults = broken_rules(roster.with_changed(pick.toggled))
                if not pick.is_taken:
                    assert pick.reason in faults if faults else not pick.reason, pick.name


def test_a_new_gift_replaces_the_one_chosen_except_by_hand():
    pick = offered(picks.gifts, founding(f"{LEADER} outrider"), 1)["The Clarion"]
    assert [gift.title for gift in pick.toggled.gifts] == ["The Clarion"]
    by_hand = Camp(f"{LEADER} outrider", *FOLLOWERS).roster(occasion=RosterOccasion.BY_HAND)
    assert len(offered(picks.gifts, by_hand, 1)["The Clarion"].toggled.gifts) == 2


def test_a_two_handed_gift_says_what_it_leaves_unused():
    gift = offered(picks.gifts, founding(f"{LEADER} flail"), 1)["Berserker Mace"]
    assert "Flail goes unused" in gift.caution
    wargear = offered(picks.wargear, founding(f"{LEADER} berserker-mace"), 1)
    assert "Great Weapon goes unused" in wargear["Great Weapon"].caution
    assert "only against shooting" in wargear["Shield"].caution
    assert (gift.reason, wargear["Light Armour"].caution) == ("", "")


@pytest.mark.parametrize(("value_falls", "value"), [(False, 100), (True, 92)])
def test_a_draft_shows_the_value_that_the_band_will_have(value_falls, value):
    camp = Camp(value_falls=value_falls).fund(5)
    roster = camp.roster().without(12)
    camp.enlist(roster)
    assert roster.value == camp.band.valued_by(roster.rules).value == value
    assert figures(camp.roster())["Allies"] == f"0 of {value // 4}"
    assert camp.roster("chaos-warrior").value == value + 14


def test_a_rank_says_why_not():
    roster = founding(LEADER, "chaos-warhound", *["chaos-marauder aspirant"] * 3)
    hound = roster.band[2]
    assert "highest Leadership" in picks.why_not_rank(roster, hound, Rank.CHAMPION)
    assert "At most 3" in picks.why_not_rank(roster, hound, Rank.ASPIRANT)
    assert picks.why_not_rank(roster, roster.band[3], Rank.CHAMPION) == ""


def test_each_allowance_is_counted():
    roster = founding(f"{LEADER} gnawing-blade", "chosen aspirant", "marauder-horseman javelins")
    assert figures(roster) == {
        "Points": "39 of 100",
        "Models": "3 of 20",
        "Core": "21, at least 25",
        "Special": "18 of 50",
        "Rare": "0 of 25",
        "Ranged": "1 of 0",
        "Flyers": "0 of 1",
        "Aspirants": "1 of 3",
        "Items": "10 of 20",
    }
    broken = [allowance.name for allowance in allowances(roster) if allowance.is_broken]
    assert broken == ["Core", "Ranged"]
    grown = figures(Camp().fund(20).roster("beasts:gor"))
    assert (grown["Points"], grown["Allies"]) == ("7 of 20", "7 of 25")


def test_free_things_are_listed_until_they_are_claimed():
    assert unclaimed(founding(f"{LEADER} gnawing-blade", "chaos-marauder")) == [
        "a gift for the Champion",
        "10 points of magic items for the Champion",
        "1 promotion to Aspiring Champion, with a gift",
    ]
    claimed = founding(f"{LEADER} outrider twitching-axe", "chaos-marauder aspirant the-clarion")
    assert unclaimed(claimed) == []
    camp = Camp().fund(20)
    assert unclaimed(camp.roster()) == []
    assert unclaimed(camp.roster("chaos-marauder aspirant")) == ["a gift for the Aspiring Champion"]


def test_like_followers_are_one_group_but_recruits_are_kept_apart():
    roster = Camp(LEADER, *FOLLOWERS).fund(30).roster("chaos-marauder")
    assert [len(group) for group in roster.groups] == [1, 4, 1]
    roster = roster.with_count(roster.groups[2], 3)
    assert ([len(group) for group in roster.groups], roster.cost) == ([1, 4, 3], 18)
    recruits = roster.groups[2]
    shield = offered(picks.wargear, roster, recruits[0].id)["Shield"].toggled
    roster = roster.with_all_changed([model.id for model in recruits[:2]], shield)
    assert ([len(group) for group in roster.groups], roster.cost) == ([1, 4, 2, 1], 20)
