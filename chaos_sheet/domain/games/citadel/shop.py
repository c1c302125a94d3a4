"""The shop: a hero's own prices, and the commands for buying and selling."""

from attrs import frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.citadel.entries import Offer, Ware
from chaos_sheet.domain.games.citadel.house_rules import HouseRules, house_rules
from chaos_sheet.domain.games.citadel.names import has_word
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
    return [entry for entry in adventure.aid if isinstance(entry, Offer)]


def own_price(hero: Hero, offer: Offer) -> int:
    """Returns an offer's usual price for this hero, who may be favoured."""
    if hero.is_of(offer.favours) and offer.favoured_price is not None:
        return offer.favoured_price
    return offer.price


def price_now(visit: Visit, offer: Offer, rules: HouseRules) -> int:
    """Returns what an offer costs now, which is its full price once he has used up a free one."""
    return offer.price if _is_used_up(visit, offer, rules) else own_price(visit.hero, offer)


def _is_used_up(visit: Visit, offer: Offer, rules: HouseRules) -> bool:
    return rules.free_once_a_turn and offer.id in visit.had_free


def why_not_buy(visit: Visit, offer: Offer, rules: HouseRules) -> str:
    """Returns why the hero cannot buy an offer, or "" if he can."""
    if not (offer.ware or visit.hero.wounds):
        return "You are unhurt."
    if _is_used_up(visit, offer, rules) and not offer.price:
        return "You have had that this turn."
    shortfall = price_now(visit, offer, rules) - visit.hero.gold
    return f"You need {shortfall} more Gold." if shortfall > 0 else ""


def saleable(visit: Visit) -> list[Holding]:
    """Returns the hero's Items that this location buys, one of each name."""
    items = {item.name: item for item in visit.hero.items}.values()
    return [item for item in items if has_word(item.name, visit.location.buys)]


@frozen
class Buy:
    """A command that buys one offer."""

    id: str
    offer: Offer

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = AdventureWriter.of(draft, self.id, Phase.SHOP)
        offer = self.offer
        rules = house_rules(draft.base)
        if reason := why_not_buy(writer.visit, offer, rules):
            raise RuleError(reason)
        price = price_now(writer.visit, offer, rules)
        writer.go_on("The shop")
        cost = f"{price} Gold" if price else "nothing"
        writer.note(f"{offer.name}, for {cost}.")
        writer.visit = writer.visit.with_hero(gold=writer.hero.gold - price)
        if not price and offer.id not in writer.visit.had_free:
            writer.set(had_free=(*writer.visit.had_free, offer.id))
        if offer.heals:
            writer.visit = writer.visit.with_hero(wounds=max(0, writer.hero.wounds - offer.heals))
        if offer.ware:
            ware = writer.subject.entry(offer.ware)
            # He has no copy if an update during this turn has changed what the offer sells.
            writer.give(ware if isinstance(ware, Ware) else writer.library.entry(offer.ware, Ware))
        return self.id


@frozen
class Sell:
    """A command that sells one Item."""

    id: str
    item: Holding

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = AdventureWriter.of(draft, self.id, Phase.SHOP)
        if self.item not in saleable(writer.visit):
            raise RuleError(f"Nobody here will buy {self.item.name}.")
        writer.go_on("The shop")
        writer.set(hero=writer.hero.without(self.item))
        writer.visit = writer.visit.with_hero(gold=writer.hero.gold + writer.visit.location.pays)
        writer.note(f"You sell {self.item.name} for {writer.visit.location.pays} Gold.")
        return self.id
