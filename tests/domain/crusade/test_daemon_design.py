"""Flaws, daemons' weapons and base melee."""

import pytest

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.daemons import assemble, bestiary
from chaos_sheet.domain.games.crusade.entries import Design
from chaos_sheet.domain.games.crusade.flaws import idle_flaws
from chaos_sheet.domain.games.crusade.sheets.roster import daemon_fighter, fighter
from chaos_sheet.engine.tables import Source
from tests.domain.crusade.helpers import BRAWLER, LEADER, daemon, veterans
from tests.helpers import shipped


def designed(base, advances=(), flaws=(), weapons=()):
    design = Design(
        home=table_ids.DAEMONS,
        id="ox",
        name="Ox",
        source=Source.MINE,
        base=base,
        advances=advances,
        flaws=flaws,
        weapons=weapons,
    )
    return assemble(shipped(), design)


@pytest.mark.parametrize(
    ("base", "advances", "flaw", "reason"),
    [
        ("minion", (), "soft", "its figures are the same without it"),
        ("imp", ("flame-gout",), "weak", "it has only ■ to lose"),
        ("warrior", ("grapple",), "weak", "Grapple has it roll only its base melee"),
        ("warrior", ("shadowy",), "glaring", "Shadowy always gives it cover"),
        ("warrior", ("teleport",), "shamble", "Teleport moves it as far"),
        ("steed", ("fly",), "host", "it can be bought as a mount"),
        ("minion", ("fly",), "host", "it can be bought as a mascot"),
    ],
)
def test_a_flaw_with_no_real_effect_is_flagged(base, advances, flaw, reason):
    (message,) = idle_flaws(designed(base, advances, (flaw,)))
    assert message.startswith(f"{flaw.title()} has no real effect: {reason}")


def test_flaws_that_hinder_are_not_flagged():
    assert not list(idle_flaws(designed("beast", ("fly",), ("weak", "soft", "shamble", "host"))))
    assert not [message for example in bestiary(shipped()) for message in idle_flaws(example)]


def test_a_daemon_takes_spikes_and_chains_for_their_price_and_no_slot():
    armed = designed("warrior", flaws=("hunger",), weapons=("spikes", "spikes", "chains"))
    assert (armed.cost, armed.slots, list(armed.broken_rules())) == (5, 0, [])
    said = " ".join(daemon_fighter(armed).member.digest)
    for wanted in ("graze: W or S.", "Defending: ■■■◇◇.", "NOR", "Weapons: Spikes ×2, Chains."):
        assert wanted in said


@pytest.mark.parametrize(
    ("weapons", "fault"), [(("spikes",) * 5, "4 weapons at most"), (("axe",), "Axe takes a hand")]
)
def test_a_daemon_has_only_four_weapons_that_take_no_hand(weapons, fault):
    (message,) = designed("warrior", weapons=weapons).broken_rules()
    assert fault in message


def test_base_melee_counts_only_what_the_rules_add_to_it():
    cult = veterans(mark="bloodlust")
    for ref in ("melee/power-axe", "equipment/bionic-arm", "equipment/servo-claw"):
        cult.buy(ref, LEADER)
    assert str(cult.stats(LEADER).melee) == "■■■■■◇+2"
    assert "Base melee: ■■■◇+1." in fighter(cult.band, cult.band[LEADER]).member.digest[0]
    assert cult.stats(BRAWLER).base_melee == cult.stats(BRAWLER).melee
    assert str(designed("warrior", ("deadly", "claws", "grapple")).stats.base_melee) == "■■■■"


def test_a_printed_daemons_base_melee_follows_its_printed_figure():
    assert str(daemon("bloodletter").stats.base_melee) == "■■■■■■"
    assert str(daemon("juggernaut").stats.base_melee) == "■■■■"
