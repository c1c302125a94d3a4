"""The chronicle as prose."""

import re
from random import Random

import pytest
from attrs import evolve

from chaos_sheet.controllers.play.meanwhile import MeanwhileRun
from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Side
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.commands.career import Battle, MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.history.telling import PassageKind, tell
from chaos_sheet.domain.sheets.blocks import Note, Paragraph
from chaos_sheet.domain.sheets.chronicle import chronicle_sheet
from chaos_sheet.domain.wfrp.enums import Kind, Sex
from tests.domain.fights.helpers import with_party
from tests.helpers import Always, rolled, shipped
from tests.seeds import seeds

STAYS_DEAD = {"whim": [40], "rising": [41]}


def sentences(campaign, **options):
    return [sentence for passage in tell(campaign, **options) for sentence in passage.sentences]


def prose(campaign, **options):
    return " ".join(sentence.text for sentence in sentences(campaign, **options))


def fight(driver, script, text="", **conduct):
    sides = Side("Side A", (driver.id,), conduct.get("won", False)), Side("The militia")
    conduct = {driver.id: Conduct(**conduct)}
    driver.play(Battle(day=9, place="Red Ford", text=text, sides=sides, conduct=conduct), script)


def with_entry(campaign, **fields):
    entry = ChronicleEntry(seq=campaign.sequence + 1, day=campaign.day, **fields)
    return evolve(campaign, sequence=entry.seq, records=(*campaign.records, entry))


@pytest.mark.parametrize("seed", seeds(8, 200))
def test_a_generation_is_one_sentence_that_unfolds_into_clean_prose(seed):
    campaign = rolled(seed, rewards=None if seed % 2 else 6).campaign
    [generation] = sentences(campaign)
    assert generation.text.count(".") == 1
    assert generation.notable == bool(seed % 2)
    details = sentences(campaign, unfolded=True)[1:]
    assert details and all(detail.folded for detail in details)
    for detail in details:
        assert re.fullmatch(r"[A-Z].*\.", detail.text)
        assert not re.search(r"[{}]|  | [.,]|\.\.|,,|\b(\w+) \1\b", detail.text), detail.text


@pytest.mark.parametrize("seed", seeds(2, 40))
def test_half_a_year_of_meanwhile_is_clean_secret_prose(seed):
    campaign = Campaign()
    for number in range(4):
        campaign = rolled(seed * 4 + number, campaign=campaign, rewards=2).campaign
    before = campaign.sequence
    ids = [rival.id for rival in campaign.under(None)]
    campaign = MeanwhileRun(campaign, shipped(), Random(seed), ids, 6).play(campaign).campaign
    passages = tell(campaign, after=before, unfolded=True)
    assert [passage.sentences[0].text for passage in passages if passage.record] == [
        record.text for record in campaign.records
    ]
    for sentence in sentences(campaign, after=before, unfolded=True):
        assert sentence.secret
        assert re.fullmatch(r"[A-Z].*\.", sentence.text)
        if not sentence.is_quoted:
            assert not re.search(r"[{}]|  | [.,]|\.\.|,,|^\w+: ", sentence.text), sentence.text


def test_a_khornate_36_is_named_as_the_warrior_who_came(driver):
    driver.lead("khorne", 36)
    [warrior] = driver.followers
    assert f"Chaos Warrior named {warrior.name}" in prose(driver.campaign)
    assert history(driver.campaign, driver.id)[-1].echoes == (
        f"{warrior.name} came: Chaos Warrior.",
    )
    for campaign in (driver.campaign, driver.campaign.without([warrior.id])):
        assert "Sorcerer" not in prose(campaign, unfolded=True) + repr(history(campaign, driver.id))


def test_a_gift_of_hounds_is_named_as_the_beast_that_came(driver):
    driver.create("khorne")
    before = driver.campaign.sequence
    row = next(
        row for row in driver.library.table(table_ids.REWARDS).entries if row.name == "Chaos Hounds"
    )
    driver.reward(row.roll.low, script={"hounds": [6]})
    told = prose(driver.campaign, after=before)
    assert "a Fleshhound" in told
    assert "Hounds" not in told


def test_a_battle_is_told_from_cause_to_effect(driver):
    driver.lead("khorne", 1, name="Vael", sex=Sex.FEMALE)
    [unit] = driver.followers
    script = {table_ids.REWARDS: Always(64)}
    fight(
        driver,
        script,
        won=True,
        deeds={"Kill an enemy": 3, "Kill a wizard": 1},
        casualties={unit.id: 1},
    )
    battle = tell(driver.campaign)[-1]
    assert (battle.kind, battle.heading) == (PassageKind.BATTLE, "Day 9: Battle at Red Ford")
    _, aftermath = (sentence.text for sentence in battle.sentences)
    losses = f"She lost one of the {unit.name.removeprefix('The ')}."
    assert aftermath.startswith(f"Vael killed three enemies and a wizard. {losses} ")
    assert re.search(r"\b(she|her)\b.* the gift of Strength twice over\.", aftermath)
    assert not re.search(r"\b(he|him|his)\b|earned", aftermath)


def test_a_party_joins_in_one_sentence():
    assert prose(with_party(Campaign())) == (
        "Otto Brandt, Liesl Kranz, Grimni, and Orlo joined the party."
    )


def test_a_followers_reward_is_named(driver):
    driver.lead("khorne", 1)
    [unit] = driver.followers
    before = driver.campaign.sequence
    driver.reward(64, script={table_ids.FOLLOWER_REWARDS: [1], table_ids.RETINUE_CHECK: Always(1)})
    assert f"{unit.name} gained the attribute Furry." in prose(driver.campaign, after=before)


def test_nameless_beasts_of_one_kind_are_lost_together(driver):
    driver.create("khorne")
    rewards = driver.library.table(table_ids.REWARDS).entries
    hounds = next(row for row in rewards if row.name == "Chaos Hounds")
    for _ in range(2):
        driver.reward(hounds.roll.low, script={"hounds": [1]})
    first, second = driver.followers
    fight(driver, {}, casualties={first.id: 5, second.id: 1})
    assert "lost six Chaos Hounds." in prose(driver.campaign)


def test_a_death_and_a_succession_stand_out_and_only_what_was_seen_is_public(driver):
    driver.lead("khorne", 39, name="Grald")
    [heir] = driver.followers
    fight(driver, {**STAYS_DEAD, "successor": [heir.id]}, text="He was sold.", slain=True)
    told = sentences(driver.campaign)
    assert [sentence.text for sentence in told if sentence.notable] == [
        "Grald was slain.",
        f"{heir.full_name} succeeded to the command of Grald's warband.",
    ]
    assert [sentence.text for sentence in told if not sentence.secret] == [
        "Grald fought the militia at Red Ford, and nobody won.",
        "Grald was slain.",
    ]


def test_a_reason_of_the_gms_own_is_kept(driver):
    driver.create("nurgle", name="Pox")
    before = driver.campaign.sequence
    driver.play(MeetFate(driver.id, Fate.DEAD, "Drowned in a vat"), STAYS_DEAD)
    assert prose(driver.campaign, after=before) == "Pox died. Drowned in a vat."


def test_hand_edits_fold_away(driver):
    driver.create("khorne", name="Grald")
    before = driver.campaign.sequence
    driver.play(edits.Give(driver.id, Kind.TRAPPING, "Lucky tooth"))
    assert tell(driver.campaign, after=before) == []
    unfolded = prose(driver.campaign, after=before, unfolded=True)
    assert unfolded == "Grald's sheet was amended to add Lucky tooth."


def test_an_off_screen_event_is_its_own_text_and_secret(driver):
    driver.create("khorne")
    sides = Side("A", (driver.id,), True), Side("B")
    campaign = with_entry(driver.campaign, text="The mill burned.", sides=sides, off_screen=True)
    event = tell(campaign)[-1]
    assert event.kind is PassageKind.OFF_SCREEN
    assert [(one.text, one.secret) for one in event.sentences] == [("The mill burned.", True)]


def test_on_paper_fates_are_bold_and_the_gms_words_are_whole(driver):
    driver.create("khorne", name="Grald")
    driver.campaign = with_entry(driver.campaign, text="*Snow*.\n- And wolves")
    driver.play(MeetFate(driver.id, Fate.DEAD, "Slain."), STAYS_DEAD)
    [day] = chronicle_sheet(driver.campaign, [driver.id]).sections
    assert day.blocks[1:] == (
        Paragraph("*Snow*."),
        Paragraph("- And wolves"),
        Note("**Grald was slain.**"),
    )
