"""The table of attacks, and the GM's own attacks."""

import pytest
from attrs import evolve

from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.wfrp.attack_table import attack_rows, lost_blows, usual_round
from chaos_sheet.domain.wfrp.effects import Attack
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.fight.blows import blows_in_a_round
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.requests import Picked
from tests.helpers import load_campaign, save_campaign


def table(driver):
    return [tuple(figure.value for figure in row.figures) for row in attack_rows(driver.state)]


def test_a_natural_attack_keeps_the_blow_that_it_brought(driver):
    driver.create("khorne", trappings=("Sword", "Dagger", "Bow")).attribute("horns")
    driver.attribute("mace-tail")
    assert [row[:2] for row in table(driver)] == [
        ("Sword", "2"),
        ("Dagger", "or 2"),
        ("Gore", "+1"),
        ("Tail", "or 1"),
        ("Bow", "shot"),
    ]
    assert usual_round(attack_rows(driver.state)) == "Each round: 2 with Sword and 1 with Gore."


def test_extra_arms_bring_blows_for_the_weapon(driver):
    driver.create("khorne", trappings=("Sword",))
    driver.attribute("multiple-arms", {"champions/attribute-arms": [2]})
    assert table(driver) == [("Sword", "4", "45", "D6+4", "")]


def test_with_no_weapon_the_natural_attack_takes_every_blow(driver):
    driver.create("khorne").attribute("horns")
    assert [row[:2] for row in table(driver)] == [("Gore", "3")]


def test_when_a_falls_the_weapon_keeps_the_last_blow(driver):
    driver.create("khorne", trappings=("Sword",)).attribute("horns")
    driver.play(edits.Adjust(driver.id, Stat.A, 1))
    assert [row[:2] for row in table(driver)] == [("Sword", "1"), ("Gore", "or 1")]


def test_each_gifted_weapon_is_named_and_carries_its_powers(driver):
    driver.create("khorne")
    for daemon in ("winter-guest", "unmaker"):
        script = {
            "champions/weapon-forms": [Picked("mace")],
            "champions/daemon-weapons": [Picked(daemon)],
        }
        driver.reward(44, script=script)
    [winter, unmaker] = table(driver)
    assert winter[:4] == ("Mace (The Winter Guest)", "2", "55", "D6+6") and "T×10" in winter[4]
    assert unmaker[0] == "Mace (The Unmaker)" and "ignores armour" in unmaker[4]


def test_a_weapon_goes_by_the_name_that_the_gm_gives_it(driver):
    driver.create("khorne").reward(44, script={"champions/weapon-forms": [Picked("axe")]})
    gift = driver.state.of_kind(Kind.GIFT)[-1]
    driver.play(edits.Rewrite(driver.id, (gift.id,), "Skullbiter", gift.text))
    assert table(driver)[0][0] == "Skullbiter (axe)"


@pytest.mark.parametrize("typed", ["Great axe", "great-axe", "Rusty great axe", "Great axe of Ulf"])
def test_a_weapon_typed_as_a_trapping_gives_its_attack(driver, typed):
    driver.create("nurgle").play(edits.Give(driver.id, Kind.TRAPPING, typed, "Notched."))
    assert table(driver) == [(typed, "2", "45", "D6+6", "both hands; -10 I")]


def test_the_gms_attack_joins_the_trapping_of_its_name_and_is_saved(driver, tmp_path):
    driver.create("nurgle").play(edits.Give(driver.id, Kind.TRAPPING, "Scythe"))
    driver.play(edits.AddAttack(driver.id, Attack(name="Scythe", damage=2, weapon=True)))
    assert (table(driver), driver.names(Kind.TRAPPING)) == (
        [("Scythe", "2", "45", "D6+6", "")],
        ["Scythe"],
    )
    save_campaign(driver.campaign, tmp_path / "a.toml")
    assert load_campaign(tmp_path / "a.toml") == driver.campaign


def test_an_attack_is_changed_and_removed_without_losing_its_attribute(driver):
    driver.create("nurgle", trappings=("Sword",)).attribute("horns")
    gore = attack_rows(driver.state)[1].strike
    driver.play(
        edits.ChangeAttack(
            driver.id, gore.holding, "Gore", evolve(gore.attack, name="Butt", hit=10)
        )
    )
    assert table(driver)[1][:3] == ("Butt", "+1", "55")
    driver.play(edits.ChangeAttack(driver.id, gore.holding, "Butt", None))
    assert (table(driver)[0][:2], len(table(driver))) == (("Sword", "3"), 1)
    assert "Horns" in driver.names(Kind.ATTRIBUTE)


def test_an_attack_that_lost_its_blow_says_so(driver):
    driver.create("khorne", trappings=("Sword",)).attribute("horns")
    assert lost_blows(attack_rows(driver.state)) == ""
    driver.play(edits.Adjust(driver.id, Stat.A, 1))
    assert lost_blows(attack_rows(driver.state)) == (
        "A has fallen too low to leave an extra blow for Gore."
    )


def test_a_bite_can_take_the_only_blow_from_the_horns(driver):
    driver.create("khorne", profile={"A": 0}).attribute("horns")
    driver.attribute("fangs")
    assert [row[:2] for row in table(driver)] == [("Gore", "1"), ("Bite", "or 1")]
    model = Model.fresh(driver.champion.fighter, 0, 0)
    for weapon in model.fighter.weapons:
        assert blows_in_a_round(model, weapon) == [weapon]


def test_twins_share_their_blows(driver):
    driver.create("khorne", trappings=("Sword",)).attribute("siamese-twin")
    assert table(driver)[0][:2] == ("Sword", "2")
    assert "strike A blows between them" in driver.state.of_kind(Kind.ATTRIBUTE)[-1].text
