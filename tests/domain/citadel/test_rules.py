import pytest
from attrs import evolve

from chaos_sheet.domain.games.citadel import shop, turns
from chaos_sheet.domain.games.citadel.enums import Alignment, Combat, Stat
from chaos_sheet.domain.games.citadel.fighting import FightOn
from chaos_sheet.domain.games.citadel.sides import castable
from chaos_sheet.domain.games.citadel.visit import Phase
from chaos_sheet.engine.tables import RuleError
from tests.domain.citadel.helpers import CRAFT, EVIL, MAGICAL, MELEE, Quest

M, G = Combat.MELEE, Combat.MAGICAL


@pytest.mark.parametrize(
    ("total", "script", "kind", "profile", "blast", "taken", "gold", "spells"),
    [
        (2, {"combat": [5]}, M, (5, 7, 5, 7), 2, 1, 0, ["Scapegoat"]),
        (4, {}, G, (3, 5, 3, 5), 3, 1, 2, []),
        (5, {MAGICAL: [2]}, G, (4, 6, 2, 3), 0, 2, 1, []),
        (6, {MAGICAL: [3]}, G, (4, 4, 1, 2), 0, 2, 0, []),
        (8, {MELEE: [3]}, M, (4, 4, 1, 2), 0, 2, 0, []),
        (9, {MELEE: [1]}, M, (6, 4, 2, 3), 0, 2, 1, []),
        (10, {}, M, (5, 3, 3, 5), 3, 1, 2, []),
        (12, {"combat": [5]}, G, (7, 5, 5, 7), 3, 1, 0, ["Martyr"]),
    ],
)
def test_each_monster(total, script, kind, profile, blast, taken, gold, spells):
    quest = Quest().meet(total, script)
    assert (quest.bout.combat, tuple(map(quest.bout.rating, Stat))) == (kind, profile)
    if blast:
        quest.strike(blast=[3])
    assert quest.strike(False).hero.wounds == blast + taken
    for _ in range(profile[-1] - blast):
        quest.strike(True, save=[] if blast else [6])
    assert (quest.visit.phase, quest.hero.gold, quest.names("spells")) == (Phase.SHOP, gold, spells)


@pytest.mark.parametrize(
    ("who", "die", "won"),
    [({}, 3, True), ({}, 4, False), ({**EVIL, "calling": "wizard"}, 4, True), (EVIL, 6, False)],
)
def test_the_crone(who, die, won):
    quest = Quest(**who).meet(11)
    quest.play(turns.Answer(quest.id, tries=True), {"trial": [die]})
    assert (quest.names("spells"), quest.visit.phase) == (["Bedlam"] * won, Phase.SHOP)


@pytest.mark.parametrize(("own", "its", "wounds"), [(3, 3, (0, 0)), (4, 3, (0, 1)), (2, 3, (1, 0))])
def test_the_house_round(own, its, wounds):
    quest = Quest(arms=5).meet(10).strike(blast=[1]).strike(hero=[own], monster=[its])
    assert (quest.hero.wounds - 1, quest.bout.wounds - 1) == wounds


def test_the_evil_warriors_bonus_lasts_a_turn_and_never_piles_up():
    quest = Quest(calling="Warrior", **EVIL)
    for _ in range(3):
        assert (quest.browse().visit.rating(Stat.ARMS), quest.visit.rating(Stat.MAGIC)) == (5, 5)
        assert quest.stay().visit.rating(Stat.ARMS) == 4


@pytest.mark.parametrize(
    ("spell", "total", "script", "wounds"),
    [
        ("Scapegoat", 10, {}, 2),
        ("Scapegoat", 4, {}, 2),
        ("Entropy", 10, {}, 3),
        ("Bedlam", 4, {}, 3),
        ("Martyr", 4, {}, 3),
        ("Martyr", 10, {}, 3),
    ],
)
def test_a_blasting_spell_is_spent_and_only_one_of_a_kind_is_cast(spell, total, script, wounds):
    quest = Quest(spells=f"{spell}, {spell}").meet(total, script)
    quest.cast(spell, {"blast": [3]})
    assert (quest.bout.wounds, quest.hero.wounds) == (wounds, wounds)
    assert (quest.names("spells"), castable(quest.visit)) == ([spell], [])


@pytest.mark.parametrize(
    ("total", "open_"), [(10, ["Entropy", "Mutation"]), (4, ["Bedlam", "Mutator"])]
)
def test_spells_keep_to_their_combat_and_to_its_start(total, open_):
    quest = Quest(spells="entropy, bedlam, mutation, mutator, fireball").meet(total)
    assert [each.name for each in castable(quest.strike(blast=[1]).visit)] == open_
    assert castable(quest.strike(True).visit) == []


@pytest.mark.parametrize(
    ("spell", "total", "table", "stat"),
    [("Mutation", 10, MELEE, "arms"), ("Mutator", 4, MAGICAL, "magic")],
)
def test_a_mutating_spell_ends_with_the_combat(spell, total, table, stat):
    quest = Quest(spells=spell).meet(total)
    quest.cast(spell, {table: [2]})
    assert quest.visit.rating(Stat(stat)) == 5
    assert quest.strike(blast=[5]).visit.rating(Stat(stat)) == 4


def test_a_blast_that_fells_both_wins_nothing_and_no_armour_stops_it():
    quest = Quest(vitae=5, items="chaos robes").meet(4, {MAGICAL: [CRAFT]}).strike(blast=[6])
    assert (quest.visit.phase, quest.hero.gold) == (Phase.FALLEN, 0)
    with pytest.raises(RuleError):
        quest.meet(7)


@pytest.mark.parametrize(("who", "die", "dealt"), [({}, [3], 1), ({}, [4], 2), (EVIL, [], 2)])
def test_the_axe_deals_one_extra_wound_at_most(who, die, dealt):
    quest = Quest(items="chaos axe, chaos axe", **who).meet(10, {MELEE: [1]}).strike(blast=[1])
    assert quest.strike(True, extra=die).bout.wounds == 1 + dealt


@pytest.mark.parametrize(("total", "table"), [(8, MELEE), (6, MAGICAL)])
def test_armour_and_robes_each_save_in_their_own_combat(total, table):
    quest = Quest(items="chaos armor, chaos robes").meet(total, {table: [CRAFT, 1]})
    assert quest.visit.rating(quest.bout.combat.stat) == 5
    assert quest.strike(False, save=[7]).hero.wounds == 0
    assert quest.strike(False, save=[6]).hero.wounds == 2


def test_several_gains_of_vitae_end_one_at_a_time():
    quest = Quest(vitae=4, items="chaos axe, chaos armor").meet(10, {MELEE: [5, 6]})
    assert (quest.strike(blast=[5]).visit.phase, quest.hero.wounds) == (Phase.SHOP, 3)


def test_names_clash_by_whole_words():
    hero = Quest(items="Iron HELM, chaos armor, hatchet, chaos robes, witch's hat").hero
    assert hero.barred == {"Iron HELM": "Chaos Armor", "witch's hat": "Chaos Robes"}


def test_a_sign_heals_at_the_start_of_a_turn_and_is_then_no_pass():
    quest = Quest(items="chaos sign", wounds=4)
    quest.play(turns.UseCure(quest.id, quest.hero.items[0]), {"healing": [5]})
    assert (quest.hero.wounds, quest.meet(7, {"gate": [9]}).visit.phase) == (1, Phase.AWAY)
    assert turns.cures(Quest(items="chaos sign").visit) == []


@pytest.mark.parametrize(
    ("who", "prices"),
    [
        ({}, [1, 2, 4, 5, 5, 1, 1]),
        (EVIL, [0, 1, 3, 4, 5, 0, 0]),
        ({**EVIL, "calling": "priest"}, [1, 2, 4, 5, 4, 1, 1]),
        ({"alignment": Alignment.GOOD, "calling": "wizard"}, [1, 2, 4, 5, 5, 1, 1]),
    ],
)
def test_prices(who, prices):
    quest = Quest(**who)
    assert [shop.own_price(quest.hero, each) for each in shop.offers(quest.adventure)] == prices


def test_what_is_free_is_free_once_a_turn():
    quest = Quest(wounds=4, gold=1, **EVIL).browse()
    for _ in range(2):
        quest.buy("Heal a Wound")
    assert (quest.hero.wounds, quest.hero.gold) == (2, 0)
    quest.stay().browse().buy("Heal a Wound")
    assert quest.hero.wounds == 1


def test_without_the_house_rule_what_is_free_stays_free():
    quest = Quest(wounds=4, **EVIL).without_limit_on_free_offers().browse()
    for name in ("Heal a Wound", "Mutation") * 3:
        quest.buy(name)
    assert (quest.hero.wounds, quest.names("spells")) == (1, ["Mutation"] * 3)


def test_a_turn_played_for_him_takes_all_free_healing_but_one_of_each_free_spell():
    quest = Quest(wounds=4, **EVIL).without_limit_on_free_offers().browse().autoplay(1)
    assert (quest.hero.wounds, quest.names("spells")) == (0, ["Mutation", "Mutator"])


def test_he_may_leave_only_after_the_encounter():
    before_any_turn = Quest()
    between_turns = Quest().browse().stay()
    for quest in (before_any_turn, between_turns, Quest().meet(3), Quest().meet(4)):
        with pytest.raises(RuleError):
            quest.leave()
    assert Quest().browse().leave().visit.phase is Phase.AWAY


def test_fighting_to_the_end_gives_each_round_its_own_step():
    quest = Quest(arms=5).meet(10)
    dice = {"blast": [3], "hero": [6, 2, 1, 6], "monster": [1, 2, 6, 1]}
    quest.play(FightOn(quest.id), dice)
    assert [(step.occasion, step.notes[0]) for step in quest.adventure.this_turn[2:]] == [
        ("Round 1", "11 against 6. You deal 1 Wound."),
        ("Round 2", "7 against 7. Neither gives ground."),
        ("Round 3", "6 against 11. You take 1 Wound."),
        ("Round 4", "11 against 6. You deal 1 Wound."),
    ]


def test_only_chaos_items_sell():
    quest = Quest(items="rope, Orb of CHAOS, chaosium", spells="chaos bolt").browse()
    assert [each.name for each in shop.saleable(quest.visit)] == ["Orb of CHAOS"]


def test_he_leaves_and_returns_with_what_he_found_elsewhere():
    quest = Quest().browse()
    quest.play(turns.EndTurn(quest.id, stays=False))
    quest.play(turns.Revise(quest.id, "Ulf", evolve(quest.hero, gold=9)))
    quest.play(turns.Arrive(quest.id, quest.visit.location))
    assert (quest.browse().visit.turn, quest.hero.gold) == (2, 9)


def test_a_monster_felled_by_a_spell_still_blasts():
    quest = Quest(spells="bedlam").meet(4)
    quest.cast("Bedlam", {"blast": [5]})
    assert (quest.strike(blast=[2]).hero.wounds, quest.hero.gold) == (7, 2)
