"""Making fighters and scripted fights for tests."""

from functools import partial
from random import Random

from attrs import evolve

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.commands.people import AddPeople
from chaos_sheet.domain.games.champions.enums import Person
from chaos_sheet.domain.games.champions.fights.encounter import critical_effect
from chaos_sheet.domain.wfrp.effects import Armour
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.fight import turns
from chaos_sheet.domain.wfrp.fight.actions import AttackOrder
from chaos_sheet.domain.wfrp.fight.dice import TypedDice
from chaos_sheet.domain.wfrp.fight.fighter import fighter_of
from chaos_sheet.domain.wfrp.fight.record import Fight
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight, new_combatant
from chaos_sheet.domain.wfrp.operations import CharacterStep, Gain
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import CharacterState
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.tables import Entry
from chaos_sheet.exchange.stat_blocks.people import people_from
from chaos_sheet.exchange.stat_blocks.read import read_text
from tests.helpers import shipped

HUMAN = dict(zip(Stat, (4, 33, 25, 3, 3, 7, 30, 1, 29, 29, 29, 29, 29, 29), strict=True))


def fighter(name="Fighter", holds=("trappings/hand-weapon",), armour=0, effects=(), **profile):
    """A human, but for the figures given. `holds` are entries of the shipped catalogues."""
    ops = [Gain(1, None, Kind.POWER, "Own", lasting=(Armour(points=armour), *effects))]
    for ref in holds:
        ops.append(Gain(len(ops) + 1, shipped().entry(f"champions/{ref}", Entry)))
    step = CharacterStep(seq=1, occasion="Made", day=1, ops=tuple(ops))
    figures = HUMAN | {Stat(stat): value for stat, value in profile.items()}
    return fighter_of(name, CharacterState(figures, [step]))


class _NoChance(Random):
    """Picks the first of any choice, and fails the test if a die is not scripted."""

    def random(self):
        raise AssertionError("A die was rolled that the test did not script.")

    def choice(self, options):
        return options[0]


class ScriptedFight:
    """A fight at the table in which every die is given. A fighter listed twice is a unit."""

    def __init__(self, party, foes):
        self.fighters = {one.name: one for one in (*party, *foes)}
        combatants = []
        for side, fighters in enumerate((party, foes)):
            for place, one in enumerate(fighters):
                member = fighters[: place + 1].count(one) if fighters.count(one) > 1 else 0
                combatants.append(new_combatant(len(combatants) + 1, one.name, side, member, one))
        self.fight = Fight(combatants=tuple(combatants))
        self.said = ""

    def table(self, *dice):
        chart = partial(critical_effect, shipped())
        return TableFight(self.fight, self.fighters, TypedDice(_NoChance(), dice), chart)

    def __getitem__(self, name):
        return next(model for model in self.table().everyone if model.name == name)

    @property
    def acting(self):
        return [model.name for model in self.table().acting]

    @property
    def prompt(self):
        return turns.prompt(self.table())

    def do(self, action, *dice):
        table = self.table(*dice)
        action(table)
        assert not table.context.dice.unused
        self.said = "\n".join(table.log.lines)
        self.fight = table.result()
        return self

    def begin(self, *dice):
        return self.do(turns.begin, *dice)

    def next_turn(self, *dice):
        return self.do(turns.next_turn, *dice)

    def roll_due(self, *dice):
        return self.do(turns.roll_due, *dice)

    def attack(self, name, *dice, weapon=0, **manner):
        attackers = [one.number for one in self.table().everyone if one.fighter.name == name]
        return self.do(AttackOrder(attackers=tuple(attackers), weapon=weapon, **manner), *dice)

    def change(self, name, **changes):
        number = self[name].number
        combatants = (
            evolve(one, **changes) if one.number == number else one for one in self.fight.combatants
        )
        self.fight = evolve(self.fight, combatants=tuple(combatants))
        return self


PARTY_TEXT = """Otto Brandt
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 51 35 4 4 10 45 2 30 35 30 40 35 30
Skills: Dodge Blow, Strike Mighty Blow
Trappings: Hand weapon, Mail shirt

Liesl Kranz
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 41 55 3 4 9 55 1 45 30 35 40 35 40
Trappings: Sword, Bow, Leather jack

Grimni
M WS BS S T W I A Dex Ld Int Cl WP Fel
3 62 25 5 5 11 30 2 25 55 28 60 55 20
Trappings: Great axe, Mail coat, Helmet

Orlo
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 33 30 3 4 8 35 1 40 35 55 45 50 35
Magic points: 18
Spells: Fire Ball, Steal Mind
Trappings: Staff
"""


def add_party(text=PARTY_TEXT, person=Person.PLAYER):
    return AddPeople(people_from(read_text(text), person, shipped()))


def with_party(campaign=None, text=PARTY_TEXT):
    command = add_party(text)
    return run_unattended(command, campaign or Campaign(), shipped(), Seeded(Random(0))).campaign
