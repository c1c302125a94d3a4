import pytest
from attrs import evolve

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.games.citadel import shop
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.history.rule_updates import outdated, with_decisions
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row
from tests.domain.citadel.helpers import Quest
from tests.domain.warbands.helpers import Camp
from tests.helpers import load_campaign, shipped, shipped_pack, update_all


def with_changed(entry, **changes):
    file = shipped().catalogue(entry.home)
    entries = [evolve(each, **changes) if each.id == entry.id else each for each in file.entries]
    return Library([shipped_pack(), Pack([evolve(file, entries=entries)])])


def example(game):
    campaign = load_campaign(RESOURCES / "examples" / f"{game}.toml")
    return campaign, campaign.under(None)[0]


def test_a_change_to_a_gods_taboos_is_offered_after_one_to_his_text_was_declined(driver):
    khorne = driver.create("khorne").champion.god
    reworded = with_changed(khorne, text="Angrier.")
    campaign = with_decisions(driver.campaign, [], outdated(driver.champion, reworded))
    champion = campaign.subjects[driver.id]
    assert [change.declined for change in outdated(champion, reworded)] == [True]
    stricter = with_changed(khorne, text="Angrier.", taboos=("He sleeps.",))
    assert [change.declined for change in outdated(champion, stricter)] == [False]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_declines_one_change_and_no_later_one(game):
    campaign, subject = example(game)
    rule = next(iter(subject.rules_held()))
    changed = with_changed(rule, text="New.")
    subject = with_decisions(campaign, [], outdated(subject, changed)).subjects[subject.id]
    assert [change.declined for change in outdated(subject, changed)] == [True]
    assert [change.declined for change in outdated(subject, with_changed(rule, text="Newer."))] == [
        False
    ]


@pytest.mark.parametrize(
    ("game", "matters"), [("champions", False), ("citadel", True), ("favoured", True)]
)
def test_a_range_matters_only_to_a_sheet_that_prints_the_table(game, matters):
    _, subject = example(game)
    row = next(rule for rule in subject.rules_held() if isinstance(rule, Row))
    assert any(outdated(subject, with_changed(row, roll=Span(998, 999)))) is matters


def update(driver, entry, **changes):
    driver.library = with_changed(entry, **changes)
    driver.play(update_all(driver.campaign.subjects[driver.id], driver.library))


def test_an_updated_unit_brings_its_new_kit_rules_steed_and_mark():
    camp = Camp()
    changes = {"kit": ("flail",), "rules": ("fear",), "steed": "warhorse", "mark": "khorne"}
    update(camp, camp.band[4].unit, **changes)
    follower = camp.band[4]
    assert [entry.id for entry in (*follower.kit, *follower.rules)] == ["flail", "fear"]
    assert (follower.steed.id, follower.mark.id, camp.band.value) == ("warhorse", "khorne", 100)


def test_an_updated_item_of_a_heros_takes_its_new_name_and_the_turn_goes_on():
    quest = Quest(items="chaos axe").browse()
    turn = [step.seq for step in quest.adventure.this_turn]
    update(quest, quest.hero.items[0].rule, name="Chaos cleaver")
    assert quest.names("items") == ["Chaos cleaver"]
    assert [step.seq for step in quest.adventure.this_turn][:-1] == turn


def test_an_offer_updated_in_the_shop_gives_what_it_now_sells():
    quest = Quest(gold=9).browse()
    offer = next(offer for offer in shop.offers(quest.adventure) if offer.ware)
    lantern = evolve(quest.adventure.entry(offer.ware), id="lantern", name="Lantern")
    update(quest, offer, ware=lantern.ref)
    quest.library = Library(
        [shipped_pack(), Pack([evolve(shipped().catalogue(lantern.home), entries=[lantern])])]
    )
    quest.buy(offer.name)
    assert quest.names("items") == ["Lantern"]
