"""Champions' stories."""

import re
from itertools import product
from random import Random

import pytest
from attrs import evolve

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.free_rolls import ALTERNATIVES, roll_freely
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.commands.career import MeetFate
from chaos_sheet.domain.games.champions.commands.people import AddPeople, FallToChaos, NewPerson
from chaos_sheet.domain.games.champions.commands.retinue_changes import Dismiss
from chaos_sheet.domain.games.champions.enums import Fate, Person
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.export import export
from chaos_sheet.domain.games.champions.story import commands
from chaos_sheet.domain.games.champions.story.commands import RollStory
from chaos_sheet.domain.games.champions.story.lines import StoryPart
from chaos_sheet.domain.games.champions.story.tables import is_story_table
from chaos_sheet.domain.games.registry import template_of
from chaos_sheet.domain.history.chronicle import Chronicle, mentions
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.table_check import problems
from chaos_sheet.domain.wfrp.enums import Kind, Sex
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.tables import Row
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from tests.helpers import ChampionDriver, load_campaign, rolled, save_campaign, shipped, with_pack
from tests.seeds import seeds

GODS = ("khorne", "slaanesh", "nurgle", "tzeentch", "undivided")
BLANK = re.compile(r"[{}\[\]|]|\dD\d|  | [,.]")
MASCULINE = re.compile(r"\b(he|his|him|himself)\b", re.IGNORECASE)
BEASTMEN = 1


def story_table(*rows):
    """Each row is its text, or its text and more lines of TOML."""
    table = f'name = "Mine"\ndice = "D{max(2, len(rows))}"\n'
    for number, row in enumerate(rows, start=1):
        text, more = (row, "") if isinstance(row, str) else row
        roll = f"{number}+" if number == len(rows) else number
        table += f'[[rows]]\nid = "r{number}"\nroll = "{roll}"\nname = "do {number}"\n'
        table += f'text = "{text}"\n{more}\n'
    return table


def driver_with(tmp_path, **tables):
    files = {f"champions/story-{id.replace('_', '-')}": text for id, text in tables.items()}
    return ChampionDriver(with_pack(tmp_path, files))


def story_of(driver):
    return export(driver.campaign, driver.id)["story"]


def set_story(driver, story):
    driver.campaign = driver.campaign.with_subjects(evolve(driver.champion, story=story))


def text_for(driver, purpose):
    return " ".join(stat_block(describe(driver.campaign, driver.id, purpose)).split())


def assert_no_theme_is_overused(story):
    about_followers = 0
    for line in story.lines:
        rows = [shipped().entry(sentence.row, Row) for sentence in line.sentences if sentence.row]
        about_followers += sum("{followers}" in row.text for row in rows)
        assert sum("career}" in row.text or "career:" in str(row.needs) for row in rows) <= 1
    assert about_followers <= 3


@pytest.mark.parametrize("batch", seeds(2, 50))
def test_twenty_champions_of_one_god_share_no_line_and_leave_no_blank(batch):
    campaign = Campaign()
    ids = []
    for seed in range(20 * batch, 20 * batch + 20):
        rewards = None if seed % 7 == 0 else 4
        outcome = rolled(seed, None, campaign, rewards, god=GODS[batch % 5], max_followers=12)
        campaign = outcome.campaign
        ids.append(outcome.subject)
    first_rows = []
    for id in ids:
        champion = campaign.subjects[id]
        story = export(campaign, id)["story"]
        assert list(story) == ["motive", "scheme", "lair", "manner", "tactics", "treasure", "hook"]
        if champion.state.fate is Fate.SPAWN:
            story = {part: story[part] for part in ("motive", "treasure")}
        else:
            assert_no_theme_is_overused(champion.story)
        for text in story.values():
            assert text[0].isupper(), text
            assert not BLANK.search(text), text
            assert champion.pronouns.he == "he" or not MASCULINE.search(text), text
        if champion.state.fate is not Fate.DEAD:
            first_rows += [line.sentences[0].row for line in champion.story.lines]
    assert len(set(first_rows)) == len(first_rows)
    assert all(f"story-{GODS[batch % 5]}-" in row for row in first_rows)


def test_every_way_of_reading_a_shipped_row_is_grammatical(library):
    slips = re.compile(
        r"\b[Aa] [aeioAEIO](?!ne\b|we)|\b[Aa]n [^aeiouhAEIOU{]|himself|\bhis[.,;]|\b(\w+) \1\b"
    )
    rows = [row for file in library if is_story_table(file.id) for row in file.entries]
    assert len(rows) > 2000
    for row in rows:
        parts = ALTERNATIVES.split(row.text)
        choices = [part.split("|") if number % 2 else [part] for number, part in enumerate(parts)]
        for words in product(*choices):
            assert not slips.search("".join(words)), row.ref


def test_a_story_fits_his_careers_and_his_body(library):
    about_career = 0
    about_body = 0
    for seed in range(20):
        outcome = rolled(seed, loner=True)
        champion = outcome.campaign.subjects[outcome.subject]
        for sentence in champion.story.line(StoryPart.MOTIVE).sentences:
            about_career += "career}" in sentence.text
            for need in library.entry(sentence.row, Row).needs:
                if need.startswith("career:"):
                    name = library.name_of(need.replace("career:", "champions/careers/"))
                    assert name in [career.name for career in champion.careers]
                    about_career += 1
        for sentence in champion.story.line(StoryPart.MANNER).sentences:
            for need in sentence.needs:
                if need.startswith("attribute:"):
                    assert champion.state.held[need.replace("attribute:", "champions/attributes/")]
                    about_body += 1
    assert about_career >= 15
    assert about_body >= 15


def test_tactics_follow_a_new_weapon_and_lost_followers_unless_locked(tmp_path):
    driver = driver_with(tmp_path, khorne_tactics=story_table("He roars."))
    driver.lead("khorne", BEASTMEN, sex=Sex.MALE, trappings=("Dagger",))
    before = story_of(driver)["tactics"]
    assert "his dagger" in before
    assert "beastmen" in before

    driver.play(edits.Give(driver.id, Kind.TRAPPING, "Flail", ""))
    set_story(driver, commands.with_lock(driver.campaign, driver.champion, StoryPart.TACTICS, True))
    driver.play(Dismiss(driver.followers[0].id))
    locked = story_of(driver)["tactics"]
    assert locked == before.replace("dagger", "flail")

    set_story(
        driver, commands.with_lock(driver.campaign, driver.champion, StoryPart.TACTICS, False)
    )
    assert "flail" in story_of(driver)["tactics"]
    assert "beastmen" not in " ".join(story_of(driver).values())


def test_search_reads_the_story_as_it_is_now_told(tmp_path):
    rows = story_table("He hones his {weapon}ward edge.")
    driver = driver_with(
        tmp_path, khorne_tactics=rows, khorne_scheme=story_table("The {followers}folk dig.")
    )
    driver.lead("khorne", BEASTMEN, trappings=("Dagger",))
    driver.play(RollStory(driver.id))
    chronicle = Chronicle()

    def is_found(word):
        return driver.champion in list(chronicle.search(driver.campaign, word))

    assert is_found("daggerward") and is_found("beastmenfolk")
    driver.play(edits.Give(driver.id, Kind.TRAPPING, "Flail", ""))
    assert is_found("flailward") and not is_found("daggerward")
    assert "flailward" in mentions(driver.campaign, driver.champion, "flailward")[0]
    driver.play(Dismiss(driver.followers[0].id))
    assert not is_found("beastmenfolk")


def test_a_scheme_that_needed_followers_outlasts_them(tmp_path):
    driver = driver_with(tmp_path, khorne_scheme=story_table("His {followers} dig.", "He digs."))
    driver.lead("khorne", BEASTMEN, sex=Sex.FEMALE)
    driver.play(RollStory(driver.id, [StoryPart.SCHEME]))
    assert story_of(driver)["scheme"].startswith("Her beastmen dig.")
    driver.play(Dismiss(driver.followers[0].id))
    assert story_of(driver)["scheme"].startswith("She means to do 1.")


def test_a_hook_follows_the_lair_and_goes_secret_with_it(tmp_path):
    driver = driver_with(
        tmp_path,
        khorne_lair=story_table("A pit.", "A cave."),
        khorne_hook=story_table("Go to {lair}."),
    ).create("khorne", sex=Sex.FEMALE)
    first = driver.champion.story.line(StoryPart.LAIR).label
    assert story_of(driver)["hook"].startswith(f"Go to {first}.")
    set_story(driver, commands.with_lock(driver.campaign, driver.champion, StoryPart.HOOK, True))
    set_story(driver, commands.with_secrecy(driver.champion, StoryPart.HOOK, True))

    driver.play(RollStory(driver.id))
    second = driver.champion.story.line(StoryPart.LAIR).label
    assert second != first
    assert story_of(driver)["hook"].startswith(f"Go to {second}.")
    assert "Go to" not in text_for(driver, SheetPurpose.PLAYERS)

    set_story(driver, commands.typed_over(driver.campaign, driver.champion, StoryPart.LAIR, "{x}"))
    assert story_of(driver)["hook"].startswith("Go to her lair.")
    assert story_of(driver)["lair"] == "{x}"


def test_a_story_is_reworded_for_spawn(driver):
    driver.create("nurgle", sex=Sex.MALE).play(MeetFate(driver.id, Fate.SPAWN, "Offended."))
    assert not MASCULINE.search(" ".join(story_of(driver).values()))
    assert "Why it turned" in text_for(driver, SheetPurpose.SHEET)


def test_spawn_keeps_only_its_past_its_treasure_and_what_the_gm_fixed(driver):
    driver.create("nurgle")
    set_story(driver, commands.typed_over(driver.campaign, driver.champion, StoryPart.LAIR, "Pit."))
    driver.play(MeetFate(driver.id, Fate.SPAWN, "Offended."))
    told = [part for part, text in story_of(driver).items() if text]
    assert told == ["motive", "lair", "treasure"]
    with pytest.raises(UserError, match="mindless"):
        driver.play(RollStory(driver.id, [StoryPart.HOOK]))


def test_followers_have_three_sentences_at_most_however_often_it_is_rolled(tmp_path):
    table = story_table("His {followers} wait.", "His {followers} sing.", "He waits.", "He sings.")
    driver = driver_with(tmp_path, **{f"khorne_{part}": table for part in StoryPart})
    driver.lead("khorne", BEASTMEN)
    for parts in (list(StoryPart), *([part] for part in StoryPart)):
        driver.play(RollStory(driver.id, parts))
        assert 1 <= " ".join(story_of(driver).values()).count("beastmen") <= 3


def test_only_the_gms_pages_have_the_secret_lines(driver, tmp_path):
    driver.create("tzeentch")
    set_story(driver, commands.with_secrecy(driver.champion, StoryPart.MANNER, True))
    story = story_of(driver)
    for purpose, shown in (
        (SheetPurpose.SHEET, set(story)),
        (SheetPurpose.GAME_NIGHT, set(story)),
        (SheetPurpose.PLAYERS, {"manner"}),
        (SheetPurpose.CARD, set()),
        (SheetPurpose.STAT_BLOCK, set()),
    ):
        page = text_for(driver, purpose)
        assert {part for part, text in story.items() if text[:30] in page} == shown
    assert story["lair"] in mentions(driver.campaign, driver.champion, story["lair"])
    save_campaign(driver.campaign, tmp_path / "saved.toml")
    assert load_campaign(tmp_path / "saved.toml").subjects[driver.id].story == driver.champion.story


def test_a_princes_champion_draws_on_the_general_tables_in_his_name(tmp_path):
    driver = driver_with(tmp_path, general_motive=story_table("{god} asked."))
    driver.create("khorne", name="Grald").play(MeetFate(driver.id, Fate.DAEMON_PRINCE, "Raised."))
    driver.create(None, sponsor=driver.id)
    assert story_of(driver)["motive"].startswith("Grald asked.")


def test_someone_who_falls_gains_a_story(library):
    dice = Seeded(Random(1))
    added = run_unattended(AddPeople([NewPerson(Origin(), Person.NPC)]), Campaign(), library, dice)
    assert not added.campaign.subjects[added.subject].story.lines
    fallen = run_unattended(FallToChaos(added.subject, "nurgle"), added.campaign, library, dice)
    assert all(export(fallen.campaign, added.subject)["story"].values())


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("He likes {wepon}.", "{wepon} is no slot"),
        ("He is in {lair}.", "only a hook may name {lair}"),
        ("He likes [this|that.", "a bracket is astray"),
        ("He likes {two words}.", "{two words} is no slot"),
        ("He likes {god.", "a bracket is astray"),
        (("He likes it.", 'needs = ["wizzard"]'), '"wizzard" is no need'),
        (("He likes it.", 'needs = ["career:pope"]'), 'no career with the id "pope"'),
    ],
)
def test_a_faulty_row_is_named_and_never_rolled(tmp_path, row, error):
    driver = driver_with(tmp_path, khorne_manner=story_table(row, "Sound."))
    [problem] = map(str, problems(driver.library, ["champions"]))
    assert 'story-khorne-manner.toml: "r1"' in problem
    assert error in problem
    driver.create("khorne").play(RollStory(driver.id))
    assert story_of(driver)["manner"].startswith("Sound.")


def test_the_roller_reads_a_row_for_nobody_in_particular(tmp_path):
    row = "{name} owes {god} 1D2+10 of his [{followers}|{followers}]."
    library = driver_with(tmp_path, khorne_hook=story_table(row)).library
    result = roll_freely(
        library, library.table("champions/story-khorne-hook"), Random(1), None, template_of
    )
    assert re.fullmatch(r"The champion owes his god 1[12] of his followers\.", result.text)
