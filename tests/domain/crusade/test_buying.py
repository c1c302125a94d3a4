from fractions import Fraction

import pytest
from attrs import evolve

from chaos_sheet.domain.games.crusade import market
from chaos_sheet.domain.games.crusade.band import Price
from chaos_sheet.domain.games.crusade.between_games import SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.daemons import assemble
from chaos_sheet.domain.games.crusade.fighting import EndGame
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.sheets.roster import fighter
from chaos_sheet.engine.dice import DiceError
from tests.domain.crusade.helpers import GUNNER, LEADER, SHOOTER, Cult, daemon, offer, veterans

LORD, TERMINATOR = "champions/lord", "equipment/terminator-armor"


@pytest.mark.parametrize(
    ("typed", "pool", "shown"),
    [
        ("OOo+1", Pool(2, 1, 1), "■■◇+1"),
        ("OO+2 +P", Pool(2, 0, 2, 1), "■■+2+P"),
        ("+2P", Pool(pierce=2), "+2P"),
        ("oO■-1", Pool(2, 1, -1), "■■◇-1"),
        ("O" * 12 + "o", Pool(12, 1), "12■ ◇"),
    ],
)
def test_a_pool_is_read_by_the_case_of_its_letters(typed, pool, shown):
    assert (parse_pool(typed), str(pool), parse_pool(pool.typed)) == (pool, shown, pool)


@pytest.mark.parametrize("typed", ["000", "3O", "2D6", "O+", "+1000"])
def test_what_is_no_pool_is_refused(typed):
    with pytest.raises(DiceError, match="O for red"):
        parse_pool(typed)


@pytest.mark.parametrize(
    ("model", "held", "wanted", "lock"),
    [
        (LORD, [], "special/flamer", "Gunner or a Havoc"),
        ("champions/havoc", [], "heavy/las-cannon", ""),
        ("champions/butcher", [], "pistols/autopistol", "only melee"),
        ("champions/butcher", [], "equipment/bionic-arm", ""),
        ("champions/havoc", [], "special/sonic-blaster", "aligned with Slaanesh"),
        ("champions/havoc", [], "heavy/auto-cannon", "needs Terminator"),
        ("champions/havoc", [TERMINATOR], "heavy/auto-cannon", ""),
        ("champions/champion", [], TERMINATOR, "Only for a marine"),
        (LORD, [TERMINATOR], "equipment/jump-pack", "not go with Terminator"),
        (LORD, ["vehicles/bike"], TERMINATOR, "not go with Bike"),
        (LORD, [TERMINATOR], "equipment/mount disc-of-tzeentch", "not go with"),
        (LORD, ["equipment/chaos-armor"], "rewards/chaos-armor", "not go with"),
        (LORD, ["melee/axe", "melee/axe"], "melee/knife", "no hand free"),
        (LORD, ["melee/axe"], "melee/axe two-handed", "no hand free"),
        (LORD, ["melee/axe two-handed", "rewards/extra-limb"], "melee/knife", ""),
        (LORD, ["melee/axe two-handed", *["melee/spikes"] * 3], "melee/chains", ""),
        (LORD, ["melee/spikes"] * 4, "melee/chains", "4 weapons"),
        (LORD, ["rewards/veil"], "rewards/veil", "only once"),
        ("champions/champion", ["rewards/veil"], "rewards/grim", "only 1 reward"),
        ("champions/gunner", [], "rewards/grim", "no rewards"),
        (LORD, ["rewards/psyker"] * 2, "rewards/psyker", ""),
        (LORD, ["rewards/psyker"] * 3, "rewards/psyker", "below his hits"),
        (LORD, [], "rewards/mind-blast", "needs Psyker"),
        (LORD, ["rewards/psyker", "rewards/mind-blast"], "rewards/mind-lance", "not go with"),
        (LORD, [], "daemon-advances/fly", "needs Mutate"),
        (LORD, ["rewards/mutate", "daemon-advances/fly"], "daemon-advances/bulk", "only 1"),
        (LORD, ["rewards/mutate", "daemon-advances/bulk"], "daemon-advances/bulk", ""),
        ("troops/brawler", [], "equipment/mount juggernaut", ""),
        ("vehicles/predator", [], "heavy/auto-cannon", "a champion with Terminator"),
        (LORD, [], "equipment/standard", "Only for a troop"),
        (LORD, [], "vehicle-rewards/bolters", "Only for a vehicle"),
        ("troops/hunter", ["vehicles/bike"], "vehicle-rewards/bolters", ""),
        ("vehicles/rhino", [], "heavy/heavy-bolter", "no heavy guns"),
        ("vehicles/predator", ["heavy/heavy-bolter"] * 2, "heavy/las-cannon", ""),
        ("vehicles/predator", ["heavy/heavy-bolter"] * 3, "heavy/las-cannon", "only 3"),
        ("vehicles/rhino", [], "melee/axe", "only heavy guns"),
        ("vehicles/rhino", ["vehicle-rewards/daemon-engine"], "daemon-advances/fly", ""),
    ],
)
def test_a_locked_item_says_why(model, held, wanted, lock):
    cult = veterans()
    id = cult.buy(model)
    for ref in held:
        assert cult.locks(ref, id) == ""
        cult.buy(ref, id)
    assert lock in cult.locks(wanted, id) if lock else cult.locks(wanted, id) == ""


@pytest.mark.parametrize(("reward", "each", "most"), [("massive", 1, 3), ("psyker", 3, 6)])
def test_a_bands_caps(reward, each, most):
    cult = veterans()
    lords = [cult.buy(LORD) for _ in range(4)]
    for n in range(most):
        assert cult.locks(f"rewards/{reward}", lords[n // each]) == ""
        cult.buy(f"rewards/{reward}", lords[n // each])
    assert cult.locks(f"rewards/{reward}", lords[3]) == f"A warband may have {most} at most."


def test_only_bolters_need_no_alignment():
    cult = Cult()
    rhino = cult.buy("vehicles/rhino")
    assert cult.locks("vehicle-rewards/bolters", rhino) == ""
    assert "Align" in cult.locks("vehicle-rewards/warp-amp", rhino)


def test_a_broken_rule_may_be_kept_and_is_noted(library):
    cult = Cult(["champions/cult-leader", "troops/brawler"])
    assert "Against the rules: Its champions need 2 troops; it has 1." in cult.notes
    cult.buy("troops/hunter")
    assert broken_rules(library, cult.band) == ["Hunter: Survive a Renegades scenario first."]


@pytest.mark.parametrize(
    ("model", "kit", "line"),
    [
        (LEADER, ["melee/chainsword"], "M 6, A 1, H 3, Melee ■■■■◇+P"),
        (LEADER, ["melee/power-axe two-handed"], "M 6, A 1, H 3, Melee 7■, Scythe"),
        (LEADER, ["melee/sword"] * 2, "M 6, A 1, H 3, Melee ■■■◇◇, Reroll, RO"),
        (LEADER, ["melee/shield"], "M 6, A 1+◇, H 3, Melee ■■■◇, Parry +2"),
        (LEADER, ["rewards/psyker", "rewards/force-blade"], "M 6, A 1, H 3, Melee ■■■+1"),
        (LEADER, ["equipment/mount juggernaut"], "M 6×2tb, A 1, H 6, Melee ■■■■"),
        (GUNNER, ["heavy/multimelta", "equipment/bionic-leg"], "M 5, A 1, H 1, Melee ◇◇"),
        (GUNNER, ["heavy/multimelta", "vehicles/bike"], "M 12, A 1, H 2, Melee ■◇◇"),
        (GUNNER, [TERMINATOR], "M 6, A 3, H 1, Melee ◇◇, Heavy"),
        (SHOOTER, ["marks/bloodlust"], "M 6, A 1, H 1, Melee ◇◇◇◇, Parry"),
    ],
)
def test_a_models_figures(model, kit, line):
    cult = veterans()
    for ref in kit:
        cult.buy(ref, model)
    assert cult.stats(model).line == line


def test_pools_that_apply_only_sometimes_are_given_apart():
    cult = veterans()
    for ref in ("melee/spikes", "pistols/bolt-pistol", "equipment/inferno-ammo", "rewards/psyker"):
        cult.buy(ref, LEADER)
    said = " ".join(fighter(cult.band, cult.band[LEADER]).member.digest)
    assert "With a pistol: ■■■◇◇◇. Defending: ■■■◇." in said and "Bolt pistol: ◇◇◇," in said


@pytest.mark.parametrize(
    ("ref", "price"),
    [
        ("melee/knife two-handed", Price(0, 1)),
        ("melee/shield", Price(0, Fraction(1, 2))),
        ("equipment/mount juggernaut", Price(0, 6)),
        ("rewards/mascot zombie", Price(2)),
        ("rewards/psyker", Price(2)),
    ],
)
def test_prices_under_the_mark_of_sorcery(ref, price):
    assert offer(veterans("tzeentch", "sorcery").band, ref, LEADER).paid == price


def test_only_what_has_never_seen_a_game_is_refunded():
    cult = Cult()
    cult.buy("melee/axe", LEADER)
    cult.play(EndGame(id=cult.id, pips=0, casualties=0))
    cult.buy("melee/mace", LEADER)
    cult.play(
        SaveCrusadeRoster(
            market.give_up(cult.band, cult.band[LEADER], cult.band.standing.bought), id=cult.id
        )
    )
    assert (cult.band.purse, len(cult.band.purchases)) == (Price(0, 9), 5)


@pytest.mark.parametrize(
    ("parts", "cost", "line", "fault"),
    [
        ({"flaws": ("weak", "glaring")}, 2, "M 6, A 1, H 1, Melee ■", ""),
        ({"advances": ("quick",) * 2, "flaws": ("shamble",)}, 2, "M ■■+6, A 1", ""),
        ({"advances": ("quick",) * 3}, 5, "M 9", "Quick may be taken 2 times."),
        ({"base": "champion", "reward": "massive"}, 6, "M 6, A 1, H 3", ""),
        ({"base": "champion", "reward": "mind-blast"}, 5, "M 6", "needs another reward"),
        ({"reward": "massive"}, 4, "M 6", "A Warrior daemon takes no Chaos reward."),
        ({"base": "imp", "flaws": ("soft",)}, 1, "M 6, A 0", "It has no armour"),
        ({"base": "swarm", "advances": ("fly", "plague"), "flaws": ("host",)}, 3, "M 6", ""),
        ({"unpriced": "Wings", "cost": 9}, 9, "M 6", ""),
    ],
)
def test_designing_a_daemon(library, parts, cost, line, fault):
    blank = evolve(daemon("scourge").design, advances=(), printed=None)
    made = assemble(library, evolve(blank, **parts))
    faults = " ".join(made.broken_rules())
    assert (made.written_cost, bool(faults)) == (str(cost), bool(fault))
    assert made.stats.line.startswith(line) and fault in faults


def test_an_example_keeps_its_printed_figures_and_says_where_they_differ():
    assert daemon("bloodletter").mismatches == [
        "Melee is printed as 7■+P; its parts give ■■■■■■+P."
    ]
    assert daemon("lord-of-change").stats.hits == 10
    assert daemon("beast-of-nurgle").mismatches == []


def test_no_refund_takes_back_an_alignment_or_a_discount_that_was_used():
    cult = veterans()
    mark = cult.buy("marks/slaughter")
    cult.buy("troops/reaver")
    band, settled = cult.band, cult.band.standing.bought
    assert market.refund_on(band, band.marks[0], settled) == Price()
    assert "bought Reaver" in market.why_not_give_up(band, band[mark], settled)


def test_what_is_bought_during_a_game_goes_back_only_before_it_is_written_down():
    cult = veterans().begin()
    lord = offer(cult.band, LORD)
    second_thoughts = market.give_up(market.buy(cult.band, lord), lord, cult.band.standing.bought)
    assert second_thoughts.purse == cult.band.purse
    cult.buy(LORD)
    cult.play(EndGame(id=cult.id, pips=0, casualties=0))
    assert market.refund_on(cult.band, cult.band[lord.id], lord.id) == Price()
