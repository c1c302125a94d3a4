"""A hero, played with scripted or seeded dice."""

from random import Random

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.citadel import fighting, shop, table_ids, turns
from chaos_sheet.domain.games.citadel.autoplay import AutoTurn
from chaos_sheet.domain.games.citadel.entries import Ware
from chaos_sheet.domain.games.citadel.enums import Alignment
from chaos_sheet.domain.games.citadel.house_rules import HouseRules
from chaos_sheet.domain.games.citadel.locations import locations
from chaos_sheet.domain.games.citadel.visit import Hero, holdings
from chaos_sheet.engine.answerers import Script, Seeded
from tests.helpers import shipped

EVIL = {"alignment": Alignment.EVIL}
MELEE, MAGICAL = "citadel/mutation-melee", "citadel/mutation-magical"
CRAFT = 4
"""A mutation that changes nothing in a fight."""


def hero(items="", spells="", **figures):
    held = {
        key: holdings(names.split(","), shipped().entries(home, Ware))
        for key, names, home in (
            ("items", items, table_ids.ITEMS),
            ("spells", spells, table_ids.SPELLS),
        )
    }
    return Hero(**{"arms": 4, "magic": 4, "craft": 2, "vitae": 9, **figures}, **held)


def unscripted(request):
    raise AssertionError(f"Unscripted: {request.prompt}")


class Quest:
    def __init__(self, who=None, seed=None, library=None, **figures):
        """Without a seed, every die must be scripted."""
        self.campaign, self.library = Campaign(), library or shipped()
        self.dice = Seeded(Random(seed))
        self.id = self.play(
            turns.NewHero("Ulf", who or hero(**figures), locations(self.library)[-1])
        )
        self.dice = unscripted if seed is None else self.dice

    @property
    def adventure(self):
        return self.campaign.subjects[self.id]

    @property
    def visit(self):
        return self.adventure.visit

    @property
    def hero(self):
        return self.visit.hero

    @property
    def bout(self):
        return self.visit.bout

    def names(self, what):
        return [each.name for each in getattr(self.hero, what)]

    def play(self, command, script=None):
        answers = Script(script or {}, self.dice)
        outcome = run_unattended(command, self.campaign, self.library, answers)
        assert answers.unused == {}
        self.campaign = outcome.campaign
        return outcome.subject

    def meet(self, total, script=None):
        self.play(
            turns.TakeTurn(self.id), {self.visit.location.encounters: [total], **(script or {})}
        )
        return self

    def strike(self, won=None, **script):
        self.play(fighting.Strike(self.id, won), script)
        return self

    def cast(self, name, script):
        self.play(
            fighting.Cast(self.id, next(e for e in self.hero.spells if e.name == name)), script
        )

    def browse(self):
        self.meet(3).play(turns.Answer(self.id, tries=False))
        return self

    def buy(self, name):
        self.play(shop.Buy(self.id, next(e for e in shop.offers(self.adventure) if e.name == name)))

    def stay(self):
        self.play(turns.EndTurn(self.id, stays=True))
        return self

    def leave(self):
        self.play(turns.EndTurn(self.id, stays=False))
        return self

    def without_limit_on_free_offers(self):
        rules = HouseRules(free_once_a_turn=False)
        self.campaign = self.campaign.with_house_rules(table_ids.GAME, rules)
        return self

    def autoplay(self, count):
        for _ in range(count):
            self.play(AutoTurn(self.id))
        return self
