import pytest

from chaos_sheet.domain.games.citadel import shop, turns
from chaos_sheet.domain.games.citadel.enums import Combat, Stat
from chaos_sheet.domain.games.citadel.visit import Phase
from chaos_sheet.engine.tables import RuleError
from tests.domain.citadel.helpers import CRAFT, EVIL, MELEE, Quest


@pytest.mark.parametrize(
    ("who", "gate", "phase"),
    [
        ({}, [7], Phase.AWAY),
        (EVIL, [8], Phase.SHOP),
        (EVIL, [9], Phase.AWAY),
        ({"items": "chaos sign"}, [], Phase.SHOP),
    ],
)
def test_the_gate(who, gate, phase):
    assert Quest(arms=3, magic=3, **who).meet(7, {"gate": gate}).visit.phase is phase


@pytest.mark.parametrize(("who", "spells"), [({"arms": 4, **EVIL}, ["Entropy"]), ({"arms": 5}, [])])
def test_a_spell(who, spells):
    quest = Quest(**who).meet(3)
    quest.play(turns.Answer(quest.id, tries=True), {"trial": [5]})
    assert quest.names("spells") == spells


@pytest.mark.parametrize(
    ("total", "kind", "wounds"), [(2, Combat.MAGICAL, 3), (12, Combat.MELEE, 5)]
)
def test_the_two_lords(total, kind, wounds):
    quest = Quest().meet(total, {"combat": [4]}).strike(blast=[5])
    assert (quest.bout.combat, quest.bout.wounds, quest.hero.wounds) == (kind, wounds, wounds)


def test_the_priest_falls_to_his_own_blast():
    quest = Quest(vitae=6).meet(4).strike(blast=[5])
    assert (quest.visit.phase, quest.hero.wounds, quest.hero.gold) == (Phase.SHOP, 5, 2)


def test_the_champion():
    quest = Quest().meet(9, {MELEE: [5]})
    assert quest.bout.rating(Stat.VITAE) == 4
    assert quest.strike(True, save=[7]).bout.wounds == 0
    assert quest.strike(True, save=[6]).bout.wounds == 1
    assert quest.strike(False).hero.wounds == 2


def test_the_shop():
    quest = Quest(gold=10, **EVIL).browse()
    for name in ("Chaos Axe", "Chaos Armor", "Chaos Sign"):
        quest.buy(name)
    assert quest.hero.gold == 2
    with pytest.raises(RuleError, match="3 more Gold"):
        quest.buy("Chaos Robes")
    quest.play(shop.Sell(quest.id, quest.hero.items[2]))
    assert quest.hero.gold == 3


def test_vitae_from_the_axe_never_kills_as_it_ends():
    quest = Quest(vitae=4, items="chaos axe", **EVIL).meet(8, {MELEE: [CRAFT, 5]})
    quest.strike(False).strike(False)
    assert (quest.hero.wounds, quest.visit.rating(Stat.VITAE)) == (4, 5)
    quest.strike(True, save=[2])
    assert (quest.hero.wounds, quest.visit.rating(Stat.VITAE)) == (3, 4)
