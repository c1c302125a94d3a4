"""A turn as a sensible player would take it."""

from collections.abc import Iterator

from attrs import frozen

from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.games.citadel import chances, shop, turns
from chaos_sheet.domain.games.citadel.entries import Offer, Ware
from chaos_sheet.domain.games.citadel.fighting import Cast, FightOn
from chaos_sheet.domain.games.citadel.sides import castable
from chaos_sheet.domain.games.citadel.terms import ITEMS
from chaos_sheet.domain.games.citadel.visit import AdventureWriter, Phase
from chaos_sheet.engine.procedure import Procedure

_WORTH_A_SPELL = 0.02
_WORTH_A_CURE = 3


@frozen
class PlayTurn:
    """Whatever is left of this turn, or else the next."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        for command in self._choices(AdventureWriter.of(draft, self.id)):
            yield from command(draft)
        return self.id

    def _choices(self, story: AdventureWriter) -> Iterator[Command]:
        """Each is made when the one before has been played."""
        if story.visit.phase is Phase.AWAY:
            yield turns.Arrive(self.id, story.visit.location)
        while story.hero.wounds >= _WORTH_A_CURE and (cures := turns.cures(story.visit)):
            yield turns.UseCure(self.id, cures[0][0])
        if story.visit.phase is Phase.READY:
            yield turns.TakeTurn(self.id)
        for _ in story.visit.encounter.effects if story.visit.encounter else ():
            if story.visit.phase is Phase.TRIAL:
                yield turns.Answer(self.id, tries=True)
            yield from self._spells(story)
            if story.visit.phase is Phase.FIGHT:
                yield FightOn(self.id)
        while story.visit.phase is Phase.SHOP and (wanted := _wants(story)):
            yield shop.Buy(self.id, wanted[0])
        if story.visit.phase is Phase.SHOP:
            yield turns.EndTurn(self.id, stays=True)

    def _spells(self, story: AdventureWriter) -> Iterator[Command]:
        while spells := castable(story.visit):
            visit = story.visit
            library = story.library
            odds = [
                chances.of_winning_with(visit, e.rule, library) if e.rule else 0 for e in spells
            ]
            if max(odds) < chances.of_winning(visit) + _WORTH_A_SPELL:
                return
            yield Cast(self.id, spells[odds.index(max(odds))])


def _wants(story: AdventureWriter) -> list[Offer]:
    """What is free, then gear for a fight that he lacks, then healing."""
    visit = story.visit
    held = {each.name for each in story.hero.items}

    def is_gear(offer: Offer) -> bool:
        ware = story.subject.entry(offer.ware)
        return (
            isinstance(ware, Ware)
            and bool(ware.combat and ware.home == ITEMS)
            and ware.name not in held
        )

    open_ = [each for each in shop.offers(story.subject) if not shop.against_buying(visit, each)]
    free = (each for each in open_ if not shop.price_now(visit, each))
    gear = sorted(filter(is_gear, open_), key=lambda each: -each.price)
    return [*free, *gear, *(each for each in open_ if each.heals and visit.hero.wounds)]
