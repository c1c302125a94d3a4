"""The command that takes a whole turn automatically, as a sensible player would."""

from collections.abc import Iterator

from attrs import frozen

from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.games.citadel import chances, shop, turns
from chaos_sheet.domain.games.citadel.entries import Offer, Ware
from chaos_sheet.domain.games.citadel.fighting import Cast, FightOn
from chaos_sheet.domain.games.citadel.house_rules import house_rules
from chaos_sheet.domain.games.citadel.sides import castable
from chaos_sheet.domain.games.citadel.table_ids import ITEMS
from chaos_sheet.domain.games.citadel.visit import AdventureWriter, Phase
from chaos_sheet.engine.procedure import Procedure

_WORTH_A_SPELL = 0.02
"""How much a Spell must add to the chance of winning before it is cast."""
_WORTH_A_CURE = 3
"""How many Wounds he must have before he gives up an Item to heal."""


@frozen
class AutoTurn:
    """A command that finishes the current turn or, between turns, takes the next one."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        for command in self._commands(AdventureWriter.of(draft, self.id)):
            yield from command(draft)
        return self.id

    def _commands(self, writer: AdventureWriter) -> Iterator[Command]:
        """Yields the turn's commands. Each must be run before the next is asked for."""
        if writer.visit.phase is Phase.AWAY:
            yield turns.Arrive(self.id, writer.visit.location)
        while writer.hero.wounds >= _WORTH_A_CURE and (cures := turns.cures(writer.visit)):
            yield turns.UseCure(self.id, cures[0][0])
        if writer.visit.phase is Phase.READY:
            yield turns.TakeTurn(self.id)
        # Each effect of the encounter can stop him once, for a test or a fight.
        effect_count = len(writer.visit.encounter.effects) if writer.visit.encounter else 0
        for _ in range(effect_count):
            if writer.visit.phase is Phase.TRIAL:
                yield turns.Answer(self.id, tries=True)
            yield from self._spells(writer)
            if writer.visit.phase is Phase.FIGHT:
                yield FightOn(self.id)
        while writer.visit.phase is Phase.SHOP and (wanted := _wanted_offers(writer)):
            yield shop.Buy(self.id, wanted[0])
        if writer.visit.phase is Phase.SHOP:
            yield turns.EndTurn(self.id, stays=True)

    def _spells(self, writer: AdventureWriter) -> Iterator[Command]:
        """Yields a command to cast the best Spell, for as long as one is worth casting."""
        while spells := castable(writer.visit):
            visit = writer.visit
            odds = [
                chances.of_winning_with(visit, spell.rule, writer.library) if spell.rule else 0
                for spell in spells
            ]
            best_odds = max(odds)
            if best_odds < chances.of_winning(visit) + _WORTH_A_SPELL:
                return
            yield Cast(self.id, spells[odds.index(best_odds)])


def _wanted_offers(writer: AdventureWriter) -> list[Offer]:
    """Returns the offers worth buying, best first: free ones, new combat Items, then healing."""
    visit = writer.visit
    rules = house_rules(writer.draft.base)
    held_names = {item.name for item in writer.hero.items}

    def is_new_combat_item(offer: Offer) -> bool:
        ware = writer.subject.entry(offer.ware)
        if not isinstance(ware, Ware):
            return False
        return ware.combat is not None and ware.home == ITEMS and ware.name not in held_names

    available = [
        offer for offer in shop.offers(writer.subject) if not shop.why_not_buy(visit, offer, rules)
    ]
    # He takes one of each, since without the house rule he could go on for ever.
    untaken = [offer for offer in available if offer.id not in visit.had_free]
    free = [offer for offer in untaken if shop.price_now(visit, offer, rules) == 0]
    combat_items = [offer for offer in available if is_new_combat_item(offer)]
    combat_items.sort(key=lambda offer: -offer.price)
    healing = [offer for offer in available if offer.heals and visit.hero.wounds]
    return [*free, *combat_items, *healing]
