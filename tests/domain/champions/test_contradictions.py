"""No sheet contradicts itself."""

import re
from types import SimpleNamespace

import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.commands.career import Bestow
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import lists, looks, step_summaries, titles
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.export import export
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.games.champions.sheets.sights import sights
from chaos_sheet.domain.sheets.blocks import TickBoxes
from chaos_sheet.domain.wfrp import fear
from chaos_sheet.domain.wfrp import table_ids as wfrp_ids
from chaos_sheet.domain.wfrp.attack_table import attack_rows
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import ROLLED_POINTS
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Blows, Kind, Tag
from chaos_sheet.domain.wfrp.fight.counted import combat_rules
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.requests import Picked
from chaos_sheet.engine.tables import Entry
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from tests.helpers import ChampionDriver, one_row_table, rolled, shipped, update_all, with_pack
from tests.seeds import seeds

LIMB_LOSS = "champions/attribute-limb-loss"
MACHINE_WORDING = re.compile(
    r"Times its old size|yards a round:? \d|in yards:|M in water|Arms replaced|Rewards \d+ \+"
    r"|Also [A-Z]|You see \d|nothing of the mind|\{|points: \d+\.$"
    r"|\d in all|\b\d times|½ T|a later one|the old M|Spawn, once \d|its master|cast at it",
    re.MULTILINE,
)
WEAPON_WORDS = re.compile(r"\b(sword|axe|mace|flail|glaive|shield|crossbow)\b")


def text_of(driver):
    return " ".join(stat_block(describe(driver.campaign, driver.id)).split())


def contradictions(campaign, character):
    """Yields each way in which a sheet contradicts itself, or reads like a machine's."""
    state = character.state
    sheet = describe(campaign, character.id).without({"Retinue"})
    text = " ".join(stat_block(sheet).split())
    rows = attack_rows(state)
    if match := MACHINE_WORDING.search(text):
        yield f"machine wording: {match[0]}"
    for stat, claimed in re.findall(r"\b(M|T|W|Int) is (\d+)", text):
        if int(claimed) != state.value(Stat(stat)) and f"{stat} is unchanged" not in text:
            yield f"{stat} is not {claimed}"

    body = Body(state)
    if body.why_no_weapons():
        if any(row.strike.attack.weapon for row in rows):
            yield "a weapon with no hands"
        gear = " ".join(sight.usual_phrase for sight in sights(character) if sight.gear)
        if WEAPON_WORDS.search(gear.replace("sword points", "")):
            yield f"described with a weapon: {gear}"
    if body.why_one_hand() and any(row.strike.attack.two_handed for row in rows):
        yield "a two-handed weapon in one hand"
    if state.tagged(Tag.SOLID) and re.search("glass-clear|Every organ can be seen", text):
        yield "solid, with see-through skin"
    if body.why_no_spells() and (" MP · " in text or character.fighter.spells):
        yield "spells that cannot be cast"
    if re.search("(Replaced|hidden) by Strength|Chaos armour only: (Replaced|Gone)", text):
        yield "hidden by what cannot hide it"
    if "One-handed" in text and "No hand left" in text:
        yield "one hand and none"
    if any(row.blows.value == "or 0" for row in rows):
        yield "an attack with no blow to take"
    if text.count("Flies at") - text.count("times M") - text.count("twice M") > 1:
        yield "two flying speeds"

    psychology = [rule.name for rule in lists.psychology(state)]
    if sum(bool(re.match(r"Causes|\d+ fear point", name)) for name in psychology) > 1:
        yield "two fear lines"
    if "too few to call for a test" in text and re.search(r"[Cc]auses (fear|terror)", text):
        yield "fear that calls for no test"

    usual_blows = sum(row.usual_blows for row in rows if row.strike.blows is not Blows.FREE)
    if usual_blows != state.value(Stat.A):
        yield f"{usual_blows} blows for A {state.value(Stat.A)}"
    if (
        len({row.strike.name for row in rows if row.strike.attack.weapon})
        < sum(row.strike.attack.weapon for row in rows)
        and state.held[table_ids.DAEMON_WEAPON] > 1
    ):
        yield "two weapons of one name"
    for holding in state.holdings.values():
        if re.search(r"D\d+ \w+ points", holding.text) and holding.kind is not Kind.SPELL:
            rolled_once = any(isinstance(effect, ROLLED_POINTS) for effect in holding.lasting)
            if rolled_once:
                yield f"unrolled dice in {holding.name}"
    if any("½" in item.changes for item in history(campaign, character.id)):
        yield "a fraction in the history"


@pytest.mark.parametrize("batch", seeds(2, 20))
def test_no_rolled_sheet_contradicts_itself(batch):
    for seed in range(50 * batch, 50 * batch + 50):
        outcome = rolled(seed, rewards=None if seed % 3 == 0 else 6, max_followers=4)
        for character in outcome.campaign.subjects.values():
            assert list(contradictions(outcome.campaign, character)) == [], (seed, character.name)


def test_a_handless_champion_is_not_shown_with_his_weapons(driver):
    driver.create("khorne", trappings=("Sword", "Shield"))
    driver.reward(44, script={"champions/weapon-forms": [Picked("great-sword")]})
    driver.attribute("limb-loss", {LIMB_LOSS: [1]})
    assert not WEAPON_WORDS.search(looks.description(driver.champion))
    assert "Cannot be wielded, because of Limb Loss." in text_of(driver)
    assert "Sword (unused), Shield (unused)" in text_of(driver)


def test_the_wizard_warns_him_and_the_obvious_choice_is_an_item(driver):
    driver.create("nurgle", name="Grald").attribute("limb-loss", {LIMB_LOSS: [1]})
    driver.reward(44)
    warning = "Grald cannot hold a weapon, because of Limb Loss."
    assert driver.question("refuse").options[0].text == warning
    assert warning in driver.question("daemon-weapon").prompt
    assert driver.names(Kind.ITEM) == ["Phoenix Ember"]


def test_a_one_handed_champion_is_not_sent_a_two_handed_weapon(driver):
    driver.create("khorne").attribute("limb-loss", {LIMB_LOSS: [3]})
    driver.reward(44, script={"champions/weapon-forms": [7, 3]})
    assert attack_rows(driver.state)[0].strike.name.startswith("Axe")


def test_claws_go_with_the_arms(driver):
    driver.create("khorne").attribute("razor-sharp-claws")
    driver.attribute("limb-loss", {LIMB_LOSS: [1]})
    assert [row.strike.name for row in attack_rows(driver.state)] == ["Unarmed"]
    assert "Razor Sharp Claws: Gone, because of Limb Loss." in text_of(driver)


def test_one_with_no_legs_stays_at_m_0_until_he_has_others(driver):
    driver.create("nurgle").attribute("limb-loss", {LIMB_LOSS: [2]})
    driver.attribute("fast")
    assert driver["M"] == 0 and "M is unchanged, because of Limb Loss." in text_of(driver)
    driver.attribute("mercreature")
    assert driver["M"] == 1 and "M is 0" not in text_of(driver)


@pytest.mark.parametrize(
    "order", [("metal-body", "transparent-skin"), ("transparent-skin", "metal-body")]
)
def test_a_metal_body_has_no_see_through_skin(driver, order):
    driver.create("khorne")
    for attribute in order:
        driver.attribute(attribute)
    assert "Transparent Skin: Replaced by Metal Body." in text_of(driver)
    assert "glass-clear" not in text_of(driver)


def test_one_too_dull_for_weapons_has_none_in_the_table(driver):
    driver.create("khorne", trappings=("Sword",)).attribute("moronic")
    assert [row.strike.name for row in attack_rows(driver.state)] == ["Unarmed"]


def test_fear_points_and_causing_fear_are_one_line_with_the_harder_test(driver):
    driver.create("khorne").attribute("horns")
    driver.gods_gift("face-of-a-bloodthirster")
    assert [rule.name for rule in lists.psychology(driver.state)] == ["Causes fear (1 fear point)"]
    driver.attribute("pseudo-daemonhood")
    assert lists.psychology(driver.state)[0].name == "Causes fear, tested at -10 (6 fear points)"
    driver.attribute("hideous-appearance")
    assert [rule.name for rule in lists.psychology(driver.state)] == [
        "Causes terror (16 fear points)"
    ]


def test_fear_from_points_reads_as_the_traits_do(library):
    assert library.entry(wfrp_ids.CAUSES_FEAR, Entry).text == fear.FEAR_TEXT
    assert library.entry(wfrp_ids.CAUSES_TERROR, Entry).text == fear.TERROR_TEXT


def test_points_rolled_once_are_a_number_with_boxes(driver):
    script = {table_ids.MAGIC_ITEMS: [Picked("warpstone-shard")], "magic-points": [9]}
    driver.create("tzeentch", script).attribute("vampire", {"points": [17]})
    assert "Holds 9 magic points" in text_of(driver) and "17 blood points" in text_of(driver)
    blocks = [
        block
        for section in describe(driver.campaign, driver.id).sections
        for block in section.blocks
    ]
    boxes = next(block for block in blocks if isinstance(block, TickBoxes))
    assert [(track.label, track.boxes) for track in boxes.tracks[1:]] == [
        ("Magic points", 9),
        ("Blood points", 17),
    ]


def test_a_measure_goes_into_its_sentence(driver):
    driver.create("khorne").attribute("elastic-limbs", {"measure": [8]})
    limbs = lists.attributes(driver.state)[-1]
    assert "up to 8 yards" in limbs.text and limbs.details == ()
    assert history(driver.campaign, driver.id)[-1].gained[0].line == limbs.line


def test_a_packs_rolled_addition_and_measure(tmp_path):
    effects = (
        '{ do = "add", stat = "W", amount = "D6" }, { do = "measure", name = "Reach", dice = "D6" }'
    )
    row = one_row_table(effects).replace("As the GM wrote it.", "Swells: +D6 W, and D6 damage.")
    driver = ChampionDriver(with_pack(tmp_path, {table_ids.REWARDS: row}))
    driver.create("khorne").reward(1, script={"W": [5], "measure": [2]})
    assert lists.gifts(driver.state)[-1].line == "Iron Hide: Swells: +5 W, and D6 damage. Reach: 2."


def test_updating_a_row_keeps_the_points_that_were_rolled(tmp_path):
    def library(edge):
        effects = f'{{ do = "magic-points", amount = "3D6" }}, {{ do = "edge", hit = {edge} }}'
        return with_pack(tmp_path / str(edge), {table_ids.REWARDS: one_row_table(effects)})

    driver = ChampionDriver(library(10))
    driver.create("khorne").reward(1, script={"magic-points": [18]})
    driver.library = library(20)
    driver.play(update_all(driver.champion, driver.library))
    assert (driver.state.magic_points, attack_rows(driver.state)[0].hit.value) == (18, "45")


def test_updating_a_measure_into_its_sentence_keeps_the_figure(tmp_path):
    def library(in_text):
        effect = f'{{ do = "measure", name = "Reach", dice = "D20", in_text = {in_text} }}'
        row = one_row_table(effect).replace("As the GM wrote it.", "Reaches D20 yards.")
        return with_pack(tmp_path / in_text, {table_ids.REWARDS: row})

    driver = ChampionDriver(library("false"))
    driver.create("khorne").reward(1, script={"measure": [17]})
    driver.library = library("true")
    driver.play(update_all(driver.champion, driver.library))
    assert lists.gifts(driver.state)[-1].line == "Iron Hide: Reaches 17 yards."


def test_a_prince_who_is_immune_to_magic_can_be_wounded():
    outcome = rolled(513, god="khorne", fate=Fate.DAEMON_PRINCE, max_followers=0)
    driver = ChampionDriver(shipped())
    driver.campaign = outcome.campaign
    driver.id = outcome.subject
    driver.attribute("magic-immune")
    assert "wounded only by a magical weapon, another daemon" in text_of(driver)
    assert "still wound one who is proof against mundane weapons" in text_of(driver)


@pytest.mark.parametrize(("intelligence", "cause"), [(11, ""), (10, "Moronic")])
def test_one_too_dull_for_weapons_casts_no_spells(driver, intelligence, cause):
    driver.create("tzeentch", profile={"Int": intelligence + 20}).attribute("magician")
    driver.attribute("moronic")
    assert Body(driver.state).why_no_spells() == cause
    assert len(driver.champion.fighter.spells) == (0 if cause else 3)
    assert any(rule.kind is Kind.SPELL for rule in combat_rules(driver.state)) == (not cause)
    assert ("Can cast nothing, because of Moronic." in text_of(driver)) == bool(cause)
    assert export(driver.campaign, driver.id)["cannot_cast"] == (cause or None)


def test_nobody_casts_at_int_0(driver):
    driver.create("tzeentch").attribute("magician")
    driver.play(edits.Adjust(driver.id, Stat.INT, 0))
    assert "Can cast nothing, because of Int 0." in text_of(driver)


@pytest.mark.parametrize(
    ("daemon", "traits"),
    [("plague-mother", {"Poison", "Nurgle's Rot"}), ("raging-one", {"Frenzy"})],
)
def test_a_weapon_that_cannot_be_wielded_lends_no_traits(driver, daemon, traits):
    def named():
        rules = (*lists.special_rules(driver.state), *lists.psychology(driver.state))
        return traits & {rule.name for rule in rules}

    driver.create("khorne").reward(44, script={"champions/daemon-weapons": [Picked(daemon)]})
    assert named() == traits
    driver.attribute("limb-loss", {LIMB_LOSS: [1]})
    assert named() == set() and not driver.champion.fighter.may_frenzy
    assert "What it adds to the profile, fear or magic points still counts." in text_of(driver)


def test_one_who_loses_his_four_legs_has_his_hands_again(driver):
    driver.create("khorne", trappings=("Sword",)).attribute("quadruped-biped")
    assert attack_rows(driver.state)[0].strike.name == "Unarmed"
    driver.attribute("hopper")
    assert attack_rows(driver.state)[0].strike.name == "Sword"
    assert "Holds no weapons" not in text_of(driver)


@pytest.mark.parametrize("attribute", ["walking-head", "extremely-thin", "metal-body"])
def test_strength_hides_nothing_and_is_hidden_by_nothing(driver, attribute):
    driver.create("nurgle").attribute(attribute)
    driver.play(Bestow(driver.id, table_ids.REWARDS), {table_ids.REWARDS: [Picked("strength")]})
    assert "by Strength" not in text_of(driver)
    assert lists.gifts(driver.state)[-1].line == "Strength: +3 S, with no racial limit."


def test_a_leg_that_wastes_away_leaves_a_rule_for_m_0(driver):
    script = {
        "champions/attribute-atrophy-extent": [Picked("three-parts")],
        "champions/attribute-atrophy-part": [Picked("withered-leg")] * 3,
    }
    driver.create("khorne").attribute("atrophy", script)
    assert "Wasting of the leg ×3: Each bout costs 2 M, 5 I and half a point" in text_of(driver)
    assert driver["M"] == 0 and "M 0: Cannot walk or charge" in text_of(driver)


def test_a_horse_among_the_trappings_has_the_figures_of_the_creature(driver, library):
    driver.create("khorne", trappings=("Horse",))
    profile = library.entry("champions/creatures/horse", Creature).profile
    figures = [f"{stat}{profile[Stat(stat)]}" for stat in ("M", "WS", "S", "T", "W", "I", "A")]
    assert f"Horse: {' '.join(figures)}" in text_of(driver)


def test_a_wizard_is_told_which_of_his_points_are_lent(driver):
    script = {table_ids.MAGIC_ITEMS: [Picked("warpstone-shard")], "magic-points": [9]}
    driver.create("tzeentch", script).attribute("magician", {"magic-points": [10]})
    assert "with 19 magic points, which include 9 from Warpstone Shard." in text_of(driver)


@pytest.mark.parametrize(
    ("slowest", "fastest", "speed"), [(4, 22, "4 to 22"), (12, 8, "8 to 12"), (10, 10, "10")]
)
def test_a_pseudo_daemon_has_one_range_of_speeds(driver, slowest, fastest, speed):
    driver.create("khorne").attribute("pseudo-daemonhood", {"measure": [slowest, fastest, 4]})
    driver.attribute("pseudo-daemonhood")
    rule = lists.attributes(driver.state)[-1]
    assert rule.name == "Pseudo-Daemonhood ×2" and f"Flies at {speed} yards" in rule.text


def test_a_second_mercreature_swims_as_fast_as_the_first(driver):
    driver.create("khorne").attribute("mercreature")
    driver.attribute("mercreature")
    rule = lists.attributes(driver.state)[-1]
    assert rule.name == "Mercreature ×2" and "swims at M 4." in rule.text
    assert history(driver.campaign, driver.id)[-1].gained[0].text == rule.text


def test_cowardice_says_what_overrides_it(driver):
    driver.create("khorne").attribute("cowardice")
    assert "except while in the grip of frenzy or hatred" in text_of(driver)


@pytest.mark.parametrize(("size", "words"), [(2, "twice"), (3, "three times")])
def test_a_multiple_is_in_words(driver, size, words):
    driver.create("khorne").attribute("overgrown-body-part", {"measure": [size]})
    assert f"grows to {words} its size" in text_of(driver)


def test_like_faces_are_one_detail_and_a_hidden_one_names_the_cause(driver):
    driver.create("khorne")
    for face in ("goat", "patrons-beast", "goat"):
        driver.attribute("bestial-face", {"champions/attribute-bestial-face": [Picked(face)]})
    goat, dog = lists.attributes(driver.state)[-1].details
    assert goat.line == "Goat ×2: Curling horns gore for +1 A."
    assert "Now hidden by the latest Bestial Face" in dog.text


def test_a_unit_is_counted_once_in_its_rank_and_its_chronicle(driver):
    driver.lead("khorne", 1)
    [unit] = driver.followers
    count = unit.state.count
    with_career = SimpleNamespace(career="Outlaw", steps=unit.steps, creature=unit.creature)
    with_career.calling = ""
    summary = step_summaries.summary(with_career, unit.steps[0])
    assert summary.startswith(f"{count} Beastmen, each an Outlaw")
    driver.play(
        Bestow(unit.id, table_ids.ATTRIBUTES), {table_ids.ATTRIBUTES: [Picked("chaos-spawn")]}
    )
    assert titles.rank(driver.get(unit.id)) == f"{count} Spawn, once Beastmen"
