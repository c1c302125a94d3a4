import re

from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import looks
from tests.helpers import rolled


def test_mutations_and_gifts_are_told_with_their_details(driver):
    driver.create("khorne").attribute("horns")
    on_progress = looks.description(driver.champion)
    assert on_progress.startswith("You see a human, with a pair of heavy ridged horns")
    assert "The war-gear is ornate plate armour" in on_progress


def test_the_illusion_of_normality_hides_mutations(driver):
    driver.create("khorne").attribute("horns")
    driver.attribute("illusion-of-normality")
    assert looks.description(driver.champion).startswith("You see a human. The war-gear is")


def test_a_skeleton_has_no_flesh():
    outcome = rolled(3, fate=Fate.SKELETON)
    on_progress = looks.description(outcome.campaign.subjects[outcome.subject])
    assert on_progress.startswith(
        "You see a skeleton, with bare yellow bones that move without sinew."
    )


def test_every_description_is_short_whole_and_free_of_figures():
    for seed in range(40):
        for each in rolled(seed, rewards=9).campaign.subjects.values():
            on_progress = looks.description(each).removeprefix(f"You see {each.state.count} ")
            assert not re.search(r"[\d{}]|  | ,|with\.", on_progress) and len(on_progress) < 900, (
                on_progress
            )


def test_only_the_latest_face_is_told(driver):
    driver.create("khorne").attribute("bestial-face")
    driver.attribute("skull-face")
    assert looks.description(driver.champion).count(" face") == 1
