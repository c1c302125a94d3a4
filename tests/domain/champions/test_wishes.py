"""What the GM may ask of a warband: a woman, a limit on followers, and no two names alike."""

import re
from collections import Counter
from random import Random

import pytest
from attrs import evolve

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import MeetFate, NewChampion, Reward
from chaos_sheet.domain.games.champions.commands.retinue_changes import Enlist
from chaos_sheet.domain.games.champions.effects import Follower
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.history.telling import tell
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.wfrp.enums import Sex
from chaos_sheet.domain.wfrp.pronouns import IT, SHE
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from tests.helpers import FORMAT_1, ChampionDriver, at_random, load_campaign, rolled, with_pack
from tests.seeds import seeds

MASCULINE = re.compile(r"\b(he|his|him|himself)\b", re.IGNORECASE)


def all_words_about(campaign, id):
    sheets = [stat_block(describe(campaign, id, use)) for use in SheetPurpose]
    told = (sentence for passage in tell(campaign, unfolded=True) for sentence in passage.sentences)
    summaries = [sentence.text for sentence in told if sentence.about == (id,)]
    return "\n".join([*sheets, *summaries, repr(history(campaign, id))])


def models(campaign, id):
    return sum(follower.state.count for follower in campaign.all_under(id))


@pytest.mark.parametrize("seed", seeds(12, 100))
def test_no_line_about_a_woman_or_any_question_on_her_says_he(library, seed):
    asked = []
    answer = at_random(Random(seed))

    def listening(request):
        asked.append(request.prompt)
        asked.extend(f"{option.label} {option.text}" for option in getattr(request, "options", ()))
        return answer(request)

    command = NewChampion(origin=Origin(sex=Sex.FEMALE, max_followers=0), rewards=None)
    outcome = run_unattended(command, Campaign(), library, listening)
    words = "\n".join([*asked, all_words_about(outcome.campaign, outcome.subject)])
    assert not MASCULINE.search(words), MASCULINE.search(words)


def test_a_champion_of_the_first_release_can_be_made_a_woman():
    campaign = load_campaign(FORMAT_1 / "champions.toml")
    [dead] = [champion for champion in campaign.under(None) if champion.state.fate is Fate.DEAD]
    campaign = campaign.with_subjects(evolve(dead, sex=Sex.FEMALE))
    notes = " ".join(note for item in history(campaign, dead.id) for note in item.notes)
    assert "Slain in battle." in notes
    assert not re.search(r"\b(he|him|his)\b", notes, re.I)


def test_spawn_is_it(driver):
    driver.create("khorne", sex=Sex.FEMALE).play(MeetFate(driver.id, Fate.SPAWN, "Offended."))
    assert driver.champion.pronouns == IT
    assert not re.search(r"\b(she|her|he|his)\b", all_words_about(driver.campaign, driver.id), re.I)


def test_rewording_leaves_names_alone():
    sentence = "He gave He-Man the Sword of His Grace. His god saw him; he fled."
    assert (
        SHE.reword(sentence) == "She gave He-Man the Sword of His Grace. Her god saw her; she fled."
    )


def test_chance_gives_both_sexes_and_asking_changes_no_roll():
    def champion(seed, **origin):
        outcome = rolled(seed, rewards=2, loner=True, **origin)
        return outcome.campaign.subjects[outcome.subject]

    assert {champion(seed).sex for seed in range(10)} == set(Sex)
    man = champion(1, sex=Sex.MALE)
    woman = champion(1, sex=Sex.FEMALE)
    assert (man.state.values(), man.sex, woman.sex) == (woman.state.values(), "male", "female")


@pytest.mark.parametrize("seed", seeds(20, 300))
def test_a_retinue_keeps_within_its_limit(seed):
    limit = (0, 1, 3, 8, 15)[seed % 5]
    outcome = rolled(seed, rewards=10, max_followers=limit)
    assert models(outcome.campaign, outcome.subject) <= limit


def test_a_pack_is_cut_to_the_room_left_and_then_such_gifts_are_rolled_again(driver):
    driver.create("khorne", max_followers=3).reward(86, script={"hounds": [1]})
    assert (models(driver.campaign, driver.id), driver.champion.steps[-1].notes) == (
        3,
        ("A pack of 3.",),
    )
    driver.play(Reward(driver.id), {table_ids.REWARDS: [54, 59, 64]})
    assert (models(driver.campaign, driver.id), driver["S"]) == (3, 7)


def test_the_gm_may_add_followers_beyond_the_limit(driver):
    orcs = Follower(
        creature=f"{table_ids.CREATURES}/orc", role=Role.FOLLOWER, count=parse_dice("5")
    )
    driver.create("khorne", max_followers=2).play(Enlist(driver.id, orcs))
    assert models(driver.campaign, driver.id) == 5


@pytest.mark.parametrize("seed", seeds(10, 200))
def test_no_two_in_a_warband_share_a_name_or_an_epithet(seed):
    outcome = rolled(seed, rewards=12)
    warband = list(outcome.campaign.family(outcome.subject))
    words = Counter(word for member in warband for word in (member.name, member.epithet) if word)
    assert [word for word, count in words.items() if count > 1] == []


def test_names_stay_apart_when_the_lists_run_out(tmp_path):
    few = 'name = "Names"\n[[entries]]\nid = "spawn"\nname = "Spawn"\n'
    few += 'starts = ["Gob"]\nends = ["ble"]\nepithets = ["the Wet"]'
    driver = ChampionDriver(with_pack(tmp_path, {table_ids.NAMES: few}))
    driver.create("khorne", max_followers=3).reward(59)
    assert [spawn.full_name for spawn in driver.followers] == [
        "Gobble the Wet",
        "Gobble II",
        "Gobble III",
    ]
