import re
from collections import Counter

import pytest

from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import looks, looks_sentences
from chaos_sheet.domain.games.champions.sheets.sights import sights
from chaos_sheet.domain.wfrp.enums import Sex
from chaos_sheet.engine.requests import Picked
from tests.helpers import rolled


def seen(champion):
    return [sight.usual_phrase for sight in sights(champion)]


def test_mutations_gifts_and_gear_are_all_told(driver):
    driver.create("khorne").attribute("horns")
    assert seen(driver.champion) == [
        "a pair of heavy ridged horns",
        "a coat of matted fur",
        "ornate plate armour from no mortal forge",
    ]
    description = looks.description(driver.champion)
    assert all(sight.phrase in description for sight in sights(driver.champion))


def test_the_most_striking_feature_comes_first(driver):
    driver.create("nurgle").attribute("big-ears")
    driver.attribute("metal-body")
    driver.attribute("tail")
    first_sentence = looks.description(driver.champion).partition(". ")[0]
    assert seen(driver.champion)[0] == "a body cast in gleaming metal"
    assert sights(driver.champion)[0].phrase in first_sentence


def test_the_illusion_of_normality_hides_mutations(driver):
    driver.create("khorne").attribute("horns")
    driver.attribute("illusion-of-normality")
    assert seen(driver.champion) == ["ornate plate armour from no mortal forge"]


def test_a_skeleton_has_no_flesh():
    outcome = rolled(3, fate=Fate.SKELETON)
    skeleton = outcome.campaign.subjects[outcome.subject]
    assert [sight.usual_phrase for sight in sights(skeleton) if not sight.gear] == [
        "bare yellow bones that move without sinew"
    ]
    assert "a skeleton" in looks.description(skeleton).lower()


def test_every_description_is_short_whole_and_free_of_figures():
    for seed in range(40):
        for character in rolled(seed, rewards=9).campaign.subjects.values():
            description = looks.description(character).replace(f"{character.state.count} ", "")
            assert not re.search(r"[\d{}]|  | ,|with\.", description), description
            assert len(description) < 900


def test_only_the_latest_face_is_told(driver):
    driver.create("khorne").attribute("bestial-face")
    driver.attribute("skull-face")
    assert [phrase for phrase in seen(driver.champion) if "face" in phrase] == [
        "a naked skull for a face"
    ]


def test_a_champion_split_in_two_is_told_in_words(driver):
    driver.create("khorne", sex=Sex.FEMALE).attribute("duplication")
    assert "two copies of the same woman" in looks.description(driver.champion).lower()


def test_no_sentence_shape_has_a_pronoun_of_its_own():
    shapes = (*looks_sentences.OPENINGS, *looks_sentences.FURTHER_FEATURES, *looks_sentences.GEAR)
    assert [shape for shape in shapes if re.search(r"(?<!\{)\b(he|his|him)\b", shape, re.I)] == []


@pytest.mark.parametrize("god", [None, "khorne", "nurgle"])
def test_no_phrase_describes_more_than_one_champion_in_eight(god, thorough):
    count = 800 if thorough else 160
    holders = Counter()
    for seed in range(count):
        outcome = rolled(seed, god=god, max_followers=0)
        words = re.findall(
            r"[\w'-]+", looks.description(outcome.campaign.subjects[outcome.subject])
        )
        holders.update({" ".join(words[start : start + 4]) for start in range(len(words) - 3)})
    [(phrase, most)] = holders.most_common(1)
    assert most <= count / 8, phrase


def test_a_walking_head_has_no_back_or_belly_whenever_they_came(driver):
    driver.create("nurgle").attribute("walking-head")
    driver.attribute("hunchback")
    driver.attribute("strong")
    driver.attribute("growth", {"champions/attribute-growth": [Picked("twice-the-size")]})
    assert set(seen(driver.champion)) == {
        "limbs that sprout straight from one gigantic head",
        "a stature double the natural size",
        "a coat of matted fur",
    }


def test_muscle_is_told_unless_the_build_is(driver):
    driver.create("khorne").attribute("strong")
    assert "great slabs of muscle" in seen(driver.champion)
    driver.attribute("extremely-thin")
    assert "great slabs of muscle" not in seen(driver.champion)


@pytest.mark.parametrize(
    ("attribute", "table", "row", "part", "phrase"),
    [
        ("tentacles", "tentacles", "every-arm", "overgrown-hand", "one fist as big as a keg"),
        ("bestial-face", "bestial-face", "goat", "overgrown-head", "a head like a boulder"),
    ],
)
def test_a_part_of_the_body_is_told_once(driver, attribute, table, row, part, phrase):
    script = {"champions/attribute-overgrown": [Picked(part)]}
    driver.create("khorne").attribute("overgrown-body-part", script)
    assert phrase in seen(driver.champion)
    driver.attribute(attribute, {f"champions/attribute-{table}": [Picked(row)]})
    assert phrase not in seen(driver.champion)


def test_a_familiar_has_a_sentence_of_its_own(driver):
    driver.create("nurgle").gods_gift("familiar")
    [familiar] = [sight.phrase for sight in sights(driver.champion) if sight.familiar]
    *earlier, last = looks.description(driver.champion).split(". ")
    assert last.endswith(f" {familiar}.") and familiar not in " ".join(earlier)


def test_only_the_suit_itself_is_called_armour(library):
    for table in ("armour-powers", "armour-fusing"):
        for row in library.table(f"champions/{table}").entries:
            assert "armour" not in " ".join((row.looks, *row.other_looks)), row.id


def test_no_opening_says_that_he_has_stopped_being_what_he_is():
    assert [shape for shape in looks_sentences.OPENINGS if re.search(r"\bwas\b", shape)] == []
