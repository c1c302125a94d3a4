"""Places, schemes, feuds, grudges, pins and rumours."""

import re
from random import Random

import pytest
from attrs import evolve

from chaos_sheet.domain.campaign import Campaign, Side
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import Grudge
from chaos_sheet.domain.games.champions.commands.career import Battle, MeetFate, RemoveReward
from chaos_sheet.domain.games.champions.commands.retinue_changes import Transfer
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.encounter import party
from chaos_sheet.domain.games.champions.fights.ending import ending_of
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.ties import ties
from chaos_sheet.domain.games.champions.story.commands import typed_over
from chaos_sheet.domain.games.champions.story.lines import Story, StoryPart
from chaos_sheet.domain.games.champions.world.digest import digest
from chaos_sheet.domain.games.champions.world.moves import MOVES
from chaos_sheet.domain.games.champions.world.places import RollPlaces
from chaos_sheet.domain.games.champions.world.sentence_picker import SentencePicker
from chaos_sheet.domain.games.champions.world.turns import Move, Warbands
from chaos_sheet.domain.history.copying import copy_between_campaigns, copy_within_campaign
from chaos_sheet.domain.history.telling import tell
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.wfrp.enums import Incapacity, Sex
from chaos_sheet.domain.wfrp.fight.dice import FightDice
from chaos_sheet.domain.wfrp.fight.record import Felling
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.world import Truth, World
from chaos_sheet.engine.requests import Picked
from chaos_sheet.engine.tables import RuleError
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.files import FileError
from tests.domain.champions.world_helpers import living_ids, play_turns
from tests.domain.fights.helpers import with_party
from tests.helpers import Always, load_campaign, one_row_table, save_campaign, shipped, with_pack

MILL = "place-the-mill"
FRENZY = 64
EYE = 91
NO_RISING = {"whim": Always(1), "rising": Always(100)}
MIGHTY = {Stat.WS: 100, Stat.S: 10, Stat.T: 10, Stat.A: 8, Stat.I: 90, Stat.W: 30}


@pytest.fixture
def grald(driver):
    """Drives a champion of Khorne, in a world of one place."""
    driver.create("khorne", name="Grald", sex=Sex.MALE, profile=MIGHTY)
    driver.campaign = evolve(driver.campaign, world=World().with_new_place("The Mill"))
    return driver


def add_rival(driver, god):
    id = driver.id
    rival_id = driver.create(god, name="Vael", sex=Sex.FEMALE).id
    driver.id = id
    return rival_id


def change(driver, id, **changes):
    driver.campaign = driver.campaign.with_subjects(evolve(driver.get(id), **changes))


def hand_over(driver, id):
    driver.campaign = evolve(driver.campaign, world=driver.campaign.world.with_holder(MILL, id))


def holder(driver):
    return driver.campaign.world.place(MILL).holder


def move(driver, row, script=None):
    """Plays his move from this row of the table, or with None from none, and returns its digest."""
    before = driver.campaign
    warbands = Warbands(tuple(living_ids(before)), before.sequence)
    answers = {table_ids.REWARDS: Always(FRENZY), **NO_RISING, **(script or {})}
    if row is not None:
        answers[MOVES] = Always(Picked(row))
    driver.play(Move(driver.id, before.day + 1, warbands), answers)
    return digest(before, driver.campaign)


def told(event):
    return [
        str(consequence).replace("\N{NO-BREAK SPACE}", " ") for consequence in event.consequences
    ]


def tie_lines(driver, id):
    return [rule.line for rule in ties(driver.campaign, driver.get(id)).blocks[0].rules]


def test_rolled_places_differ_even_when_the_names_run_out(driver):
    driver.play(RollPlaces(150))
    places = driver.campaign.world.places
    assert len({place.name for place in places}) == len({place.id for place in places}) == 150
    assert len({place.text for place in places[:30]}) == 30


def test_the_table_decides_every_battle_with_outsiders(grald):
    start = grald.campaign
    outcomes = []
    for roll in (1, 2, 4, 9, 11, 20):
        grald.campaign = start
        event = move(grald, "capture", {table_ids.MEANWHILE: [roll]})
        has_won = [side.won for side in event.record.sides[:1]]
        outcomes.append((has_won, grald.state.rewards - 2, holder(grald) == grald.id))
        assert (grald.state.fate is Fate.DEAD) == (roll == 1)
    assert outcomes == [
        ([False], 0, False),
        ([False], 0, False),
        ([True], 0, True),
        ([], 0, False),
        ([True], 1, True),
        ([True], 2, True),
    ]
    first_step = next(step for step in grald.champion.steps if step.seq > start.sequence)
    assert first_step.cause == event.record.seq


@pytest.mark.parametrize(
    ("god", "deeds"),
    [("khorne", {"Kill an enemy"}), ("slaanesh", set()), ("tzeentch", set())],
)
def test_only_deeds_that_outsiders_allow_are_done_and_plain_kills_go_untold(grald, god, deeds):
    grald.create(god)
    since = grald.campaign.sequence
    move(grald, "raid", {table_ids.MEANWHILE: [20], "deeds": Always(3)})
    notes = " ".join(next(step for step in grald.champion.steps if step.seq > since).notes)
    done = {deed.name for deed in grald.champion.god.deeds if deed.name in notes}
    assert done == {"Win and survive", *deeds}
    [passage] = tell(grald.campaign, after=since)
    assert not any("killed" in sentence.text for sentence in passage.sentences[1:])


def test_the_digest_sums_up_a_pack_of_spawn(grald):
    rewards = grald.library.table(table_ids.REWARDS).entries
    spawn = next(row for row in rewards if row.name == "Chaos Spawn")
    event = move(grald, "raid", {table_ids.MEANWHILE: [11], table_ids.REWARDS: [spawn.roll.low]})
    [line] = [line for line in told(event) if "joined" in line]
    assert line.startswith("Grald — Is joined by eight Chaos Spawn (once ")


def test_the_digest_names_the_unit_that_lost_men(driver):
    driver.lead("khorne", 1, name="Grald")
    driver.campaign = evolve(driver.campaign, world=World().with_new_place("The Mill"))
    [unit] = driver.followers
    event = move(driver, "raid", {table_ids.MEANWHILE: [5], "casualties": [1]})
    name = unit.name.removeprefix("The ")
    assert f"Grald — Loses 1 of {unit.state.count} Beastmen (the {name})." in told(event)


@pytest.mark.parametrize(("dead", "champions"), [(1, 0), (2, 1)])
def test_a_duplicated_champion_is_slain_once_and_only_with_both_halves(grald, dead, champions):
    twin = grald.create("tzeentch").id
    grald.attribute("duplication")
    killer = grald.create("nurgle").id
    campaign = encounter.with_numbers(grald.campaign, {killer: 1}, 0)
    campaign = encounter.with_numbers(campaign, {twin: 2}, 1)
    table = encounter.table_fight(campaign, grald.library, FightDice(Random(1)))
    slayer, *halves = table.everyone
    for half in halves[:dead]:
        half.incapacity = Incapacity.DEAD
    fellings = tuple(Felling(half.number, slayer.number) for half in halves[:dead])
    table.fight = evolve(table.fight, fellings=fellings)
    deeds = ending_of(campaign, grald.library, table).conduct[killer].deeds
    assert deeds.get("Slay a champion of Tzeentch", 0) == champions
    assert deeds["Slay a follower of Tzeentch"] == 1


def test_events_are_told_in_the_past(library):
    present = re.compile(r"\b(has|is|are|now|will|does|needs|holds)\b")
    for file in library:
        if "/meanwhile-" in file.id and "rumour" not in file.id and file.id != MOVES:
            assert not [row.ref for row in file.entries if present.search(row.name)]


def test_outsiders_who_win_set_his_place_free(grald):
    hand_over(grald, grald.id)
    event = move(grald, "hunted", {table_ids.MEANWHILE: [2]})
    assert (holder(grald), told(event)) == (None, ["Grald — Loses The Mill, which goes free."])


def test_the_gms_own_table_decides_and_is_quoted(grald, tmp_path):
    table = one_row_table('{ do = "skirmish", won = true }', gives="nothing", name="Walkover")
    grald.library = with_pack(tmp_path, {table_ids.MEANWHILE: table})
    event = move(grald, "capture")
    assert "Walkover: As the GM wrote it." in event.record.text
    assert holder(grald) == grald.id


def test_a_move_that_the_gm_adds_is_told_and_takes_effect(grald, tmp_path):
    table = one_row_table('{ do = "add", stat = "Fel", amount = 5 }', gives="nothing")
    table = table.replace("As the GM wrote it.", "{who} dances at {place}.")
    grald.library = with_pack(tmp_path, {MOVES: table})
    fellowship = grald["Fel"]
    event = move(grald, None)
    assert event.record.text == f"{grald.champion.full_name} dances at The Mill."
    assert grald["Fel"] == fellowship + 5


def test_a_move_that_names_what_he_lacks_is_passed_over(grald, tmp_path):
    table = one_row_table(gives="nothing").replace("As the GM wrote it.", "{who} drills {band}.")
    grald.library = with_pack(tmp_path, {MOVES: table})
    assert "drills" not in move(grald, None).record.text


def test_the_digest_gives_figures_and_foretells_doom(grald):
    grald.switch(attributes_for_spawn=grald.state.attributes + 1)
    script = {
        table_ids.MEANWHILE: [11],
        table_ids.REWARDS: [1],
        table_ids.ATTRIBUTES: [Picked("metal-body")],
    }
    [line] = told(move(grald, "raid", script))
    assert line.startswith("Grald — Metal Body: WS 100 to 50, ")
    assert line.endswith(", and doomed at the next Eye.")


def test_a_pinned_champion_is_left_for_dead(grald):
    change(grald, grald.id, pinned=True)
    event = move(grald, "raid", {table_ids.MEANWHILE: [1]})
    assert (grald.state.fate, event.record.sides[0].won) == (None, False)


def test_an_event_that_would_end_a_pinned_champion_does_not_happen(grald):
    grald.switch(attributes_for_spawn=1)
    start = grald.campaign
    script = {table_ids.MEANWHILE: Always(11), table_ids.REWARDS: Always(EYE)}
    assert "Spawn" in move(grald, "capture", script).record.text
    assert (grald.state.fate, holder(grald)) == (Fate.SPAWN, None)
    grald.campaign = start
    change(grald, grald.id, pinned=True)
    assert told(move(grald, "capture", script)) == []
    assert (grald.state.fate, len(grald.campaign.records)) == (None, 1)


def test_a_scheme_advances_is_set_back_and_is_replaced_when_achieved(grald):
    old = grald.champion.story.line(StoryPart.SCHEME)
    stages = []
    for roll in (1, 3, 2, 6, 6):
        event = move(grald, "scheme", {"scheme": [roll]})
        stages.append(grald.champion.scheme_stage)
        assert old.label in event.record.text and old.label not in event.rumour.text
    assert stages == [0, 1, 0, 1, 2]
    assert tie_lines(grald, grald.id) == ["Scheme: 2 of 3 stages done."]
    move(grald, "scheme", {"scheme": [6]})
    assert grald.champion.story.line(StoryPart.SCHEME).label != old.label
    assert (grald.champion.scheme_stage, grald.state.rewards) == (0, 3)


def test_a_typed_scheme_stays_and_is_achieved_only_once(grald):
    story = typed_over(grald.campaign, grald.champion, StoryPart.SCHEME, "Eat the moon.")
    change(grald, grald.id, story=story)
    for _ in range(3):
        move(grald, "scheme", {"scheme": [6]})
    assert grald.champion.story.line(StoryPart.SCHEME).text == "Eat the moon."
    assert tie_lines(grald, grald.id) == ["Scheme: Achieved."]
    move(grald, None, {MOVES: [1, 20]})
    assert grald.state.rewards == 3


def test_one_with_no_story_has_no_scheme_to_pursue(grald):
    change(grald, grald.id, story=Story())
    move(grald, None, {MOVES: [1, 20]})
    assert grald.champion.story == Story()


def test_an_old_hatred_brings_a_battle_that_wins_a_place(grald):
    vael = add_rival(grald, "slaanesh")
    hand_over(grald, vael)
    change(grald, vael, pinned=True)
    event = move(grald, "feud")
    assert event.record.sides == (Side("Grald", (grald.id,), True), Side("Vael", (vael,), False))
    assert (holder(grald), grald.state.rewards) == (grald.id, 3)
    assert grald.get(vael).grudges == (Grudge(grald.id, "the defeat at The Mill"),)
    players_sheet = describe(grald.campaign, grald.id, SheetPurpose.PLAYERS)
    assert "The Mill" not in repr(players_sheet)
    # They have fought too lately to do so again.
    assert move(grald, None, {MOVES: [15, 20]}).record.about == (grald.id,)


def test_without_a_hatred_an_insult_starts_a_grudge_that_a_win_settles(grald):
    vael = add_rival(grald, "nurgle")
    mighty = grald.id
    grald.id = vael
    assert move(grald, "feud").record.sides == ()
    assert grald.get(mighty).grudges == (Grudge(vael, "the insult at The Mill"),)
    grald.id = mighty
    assert move(grald, None, {"grudge": [6]}).record.sides[0].won
    assert grald.champion.grudges == ()


def test_player_characters_who_beat_him_are_resented_and_hunted(grald):
    grald.campaign = with_party(grald.campaign)
    first, second, *_ = party(grald.campaign)
    sides = (Side("Us", (first.id, second.id), True), Side("Him", (grald.id,)))
    conduct = {first.id: Conduct(won=True), second.id: Conduct(won=True), grald.id: Conduct()}
    grald.play(Battle(day=1, place="Bog", sides=sides, conduct=conduct))
    names = f"{first.full_name} and {second.full_name}"
    assert tie_lines(grald, grald.id) == [f"Grudge: {names}, for the defeat at Bog."]
    event = move(grald, None, {"grudge": [5], "foe": [second.id]})
    assert second.name in event.record.text
    assert grald.get(second.id).last_seq < event.record.seq
    grald.play(MeetFate(first.id, Fate.DEAD, "Slain."))
    assert tie_lines(grald, grald.id) == [f"Grudge: {second.full_name}, for the defeat at Bog."]
    remaining = grald.campaign.without([first.id, second.id])
    assert remaining.subjects[grald.id].grudges == ()


@pytest.mark.parametrize("fate", [Fate.DEAD, Fate.SPAWN, Fate.DAEMON_PRINCE])
def test_places_pass_to_the_heir_or_go_free(driver, fate):
    driver.lead("khorne", 1)
    driver.campaign = evolve(driver.campaign, world=World().with_new_place("The Mill"))
    hand_over(driver, driver.id)
    start = driver.campaign
    driver.play(MeetFate(driver.id, fate, "So."), NO_RISING)
    assert holder(driver) is None
    driver.campaign = start
    heir = {"successor": [lambda request: request.options[0].id]}
    driver.play(MeetFate(driver.id, fate, "So."), NO_RISING | heir)
    assert driver.get(holder(driver)).state.succeeded == driver.id


@pytest.mark.parametrize("has_heir", [False, True])
def test_removing_a_fatal_reward_gives_back_the_places_not_lost_since(driver, has_heir, tmp_path):
    vael = driver.create("khorne").id
    driver.lead("khorne", 1, name="Grald").switch(attributes_for_spawn=1)
    world = World().with_new_place("The Mill").with_new_place("The Ford")
    world = world.with_holder(MILL, driver.id).with_holder("place-the-ford", driver.id)
    driver.campaign = evolve(driver.campaign, world=world)
    seq = driver.campaign.sequence + 1
    heir = {"successor": [lambda request: request.options[0].id]} if has_heir else {}
    driver.reward(EYE, script=heir)
    assert holder(driver) != driver.id
    assert (holder(driver) is not None) == has_heir
    world = driver.campaign.world.with_holder("place-the-ford", vael)
    save_campaign(evolve(driver.campaign, world=world), tmp_path / "saved.toml")
    driver.campaign = load_campaign(tmp_path / "saved.toml")

    driver.play(RemoveReward(driver.id, seq))
    assert [place.holder for place in driver.campaign.world.places] == [driver.id, vael]
    assert "Grald holds The Mill again." in driver.champion.steps[-1].notes


def test_places_go_free_when_he_joins_another_or_is_deleted(grald):
    vael = add_rival(grald, "khorne")
    hand_over(grald, vael)
    assert grald.campaign.without([vael]).world.place(MILL).holder is None
    grald.play(Transfer(vael, grald.id))
    assert holder(grald) is None


def test_copies_keep_only_the_grudges_that_still_lead_somewhere(grald):
    vael = add_rival(grald, "nurgle")
    hand_over(grald, grald.id)
    change(grald, grald.id, grudges=(Grudge(vael, "a slight"),))
    campaign = grald.campaign
    copy = copy_within_campaign(campaign, campaign, grald.id)
    assert copy.campaign.subjects[copy.ids[0]].grudges == grald.champion.grudges
    assert copy.campaign.world == campaign.world
    alone = copy_between_campaigns(Campaign(), campaign, [grald.id])
    assert alone.campaign.subjects[alone.ids[0]].grudges == ()
    assert alone.left_behind == ["Grald's enemy, Vael.", "The Mill, which Grald holds."]
    both = copy_between_campaigns(Campaign(sequence=500), campaign, [grald.id, vael])
    assert both.campaign.subjects[both.ids[0]].grudges[0].against == both.ids[1]


def test_an_unknown_holder_in_a_file_is_named(grald, tmp_path):
    hand_over(grald, "nobody-9")
    CampaignFile(tmp_path / "c.toml").save(grald.campaign)
    with pytest.raises(FileError, match=r'c.toml.*world.places\[1\].*The Mill, "nobody-9"'):
        CampaignFile(tmp_path / "c.toml").load()


def test_rumours_are_true_garbled_or_false(grald):
    grald.campaign = evolve(grald.campaign, world=grald.campaign.world.with_new_place("Bog"))
    true, garbled, false = (
        move(grald, "bide", {"place": [MILL], "rumour": [roll]}).rumour for roll in (3, 4, 6)
    )
    assert [true.truth, garbled.truth, false.truth] == list(Truth)
    assert "The Mill" in true.text and "Grald" in true.text
    assert "Bog" in garbled.text and garbled.correction == "The place was The Mill."


def test_no_sentence_comes_again_until_the_rest_have_been_used():
    number = len(shipped().catalogue("champions/meanwhile-rumour-false").entries)
    used = ()
    sentences = set()
    for seed in range(number):
        picker = SentencePicker(shipped(), seed, used)
        sentences.add(picker.say("rumour-false", {"who": "{place}", "place": "Bog"}))
        used = tuple(picker.used)
    assert len(sentences) == number
    assert all("{place}" in sentence for sentence in sentences)


def test_every_shipped_table_has_words_for_a_lone_champion_with_no_story():
    blanks = dict.fromkeys(("who", "place", "foe", "god", "outsiders", "scheme"), "Word")
    picker = SentencePicker(shipped(), 0, ())
    for file in shipped().in_folder("champions"):
        _, _, topic = file.id.partition("meanwhile-")
        if topic and file.id != MOVES:
            assert "{" not in picker.say(topic, blanks)


def test_a_misspelt_slot_names_its_file_and_row(grald, tmp_path):
    words = 'name = "Mine"\n[[entries]]\nid = "mine"\nname = "{whom} sleeps."\n'
    grald.library = with_pack(tmp_path, {"champions/meanwhile-pastime": words})
    with pytest.raises(RuleError, match=r'meanwhile-pastime.toml: "mine": \{whom\} is no slot'):
        move(grald, "bide")


def test_the_first_turn_rolls_places_and_leaves_out_the_retired(driver):
    retired = driver.create("khorne").id
    driver.create("nurgle")
    order = driver.campaign.tree_order.with_retirement(retired, True, False)
    played = play_turns(evolve(driver.campaign, tree_order=order), Random(1))
    assert len(played.campaign.world.places) == 8
    assert [event.record.about for event in played.events.values()] == [(driver.id,)]
