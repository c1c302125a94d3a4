import pytest
from attrs import evolve

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.history.rule_updates import outdated, with_decisions
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row
from tests.helpers import load_campaign, shipped, shipped_pack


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
