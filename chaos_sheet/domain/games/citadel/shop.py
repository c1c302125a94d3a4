"""Buying and selling, at this hero's own prices."""

from attrs import frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.citadel.entries import Offer, Ware
from chaos_sheet.domain.games.citadel.terms import has_word
from chaos_sheet.domain.games.citadel.visit import (
    Adventure,
    AdventureWriter,
    Hero,
    Holding,
    Phase,
    Visit,
)
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError


def offers(adventure: Adventure) -> list[Offer]:
    return [each for each in adventure.aid if isinstance(each, Offer)]


def own_price(hero: Hero, offer: Offer) -> int:
    is_favoured = hero.is_of(offer.favours)
    return offer.favoured_price if is_favoured and offer.favoured_price is not None else offer.price


def price_now(visit: Visit, offer: Offer) -> int:
    return offer.price if offer.id in visit.had_free else own_price(visit.hero, offer)


def against_buying(visit: Visit, offer: Offer) -> str:
    if not (offer.ware or visit.hero.wounds):
        return "You are unhurt."
    if offer.id in visit.had_free and not offer.price:
        return "You have had that this turn."
    short = price_now(visit, offer) - visit.hero.gold
    return f"You need {short} more Gold." if short > 0 else ""


def saleable(visit: Visit) -> list[Holding]:
    items = {each.name: each for each in visit.hero.items}.values()
    return [each for each in items if has_word(each.name, visit.location.buys)]


@frozen
class Buy:
    id: str
    offer: Offer

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        story = AdventureWriter.of(draft, self.id, Phase.SHOP)
        offer = self.offer
        if reason := against_buying(story.visit, offer):
            raise RuleError(reason)
        price = price_now(story.visit, offer)
        story.go_on("The shop")
        story.note(f"{offer.name}, for {f'{price} Gold' if price else 'nothing'}.")
        story.visit = story.visit.with_hero(gold=story.hero.gold - price)
        if not price:
            story.set(had_free=(*story.visit.had_free, offer.id))
        if offer.heals:
            story.visit = story.visit.with_hero(wounds=max(0, story.hero.wounds - offer.heals))
        if isinstance(ware := story.subject.entry(offer.ware), Ware):
            story.give(ware)
        return self.id


@frozen
class Sell:
    id: str
    item: Holding

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        story = AdventureWriter.of(draft, self.id, Phase.SHOP)
        if self.item not in saleable(story.visit):
            raise RuleError(f"Nobody here will buy {self.item.name}.")
        story.go_on("The shop")
        story.set(hero=story.hero.without(self.item))
        story.visit = story.visit.with_hero(gold=story.hero.gold + story.visit.location.pays)
        story.note(f"You sell {self.item.name} for {story.visit.location.pays} Gold.")
        return self.id
