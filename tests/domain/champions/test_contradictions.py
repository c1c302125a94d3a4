"""No sheet contradicts itself."""

import re

import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.sheets import lists, looks
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.games.champions.sheets.sights import sights
from chaos_sheet.domain.sheets.blocks import TickBoxes
from chaos_sheet.domain.wfrp import fear
from chaos_sheet.domain.wfrp import table_ids as wfrp_ids
from chaos_sheet.domain.wfrp.attack_table import attack_rows
from chaos_sheet.domain.wfrp.effects import ROLLED_POINTS
from chaos_sheet.domain.wfrp.enums import Blows, Kind, Tag
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.requests import Picked
from chaos_sheet.engine.tables import Entry
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from tests.helpers import ChampionDriver, one_row_table, rolled, update_all, with_pack
from tests.seeds import seeds

LIMB_LOSS = "champions/attribute-limb-loss"
MACHINE_WORDING = re.compile(
    r"Times its old size|yards a round:? \d|in yards:|M in water|Arms replaced|Rewards \d+ \+"
    r"|Also [A-Z]|You see \d|nothing of the mind|\{|points: \d+\.$",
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

    if state.tagged(Tag.NO_WEAPONS):
        if any(row.strike.attack.weapon for row in rows):
            yield "a weapon with no hands"
        gear = " ".join(sight.usual_phrase for sight in sights(character) if sight.gear)
        if WEAPON_WORDS.search(gear.replace("sword points", "")):
            yield f"described with a weapon: {gear}"
    if state.tagged(Tag.ONE_HAND) and any(row.strike.attack.two_handed for row in rows):
        yield "a two-handed weapon in one hand"
    if state.tagged(Tag.SOLID) and re.search("glass-clear|Every organ can be seen", text):
        yield "solid, with see-through skin"
    if state.tagged(Tag.NO_SPELLS) and " MP" in text:
        yield "spells that cannot be cast"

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
