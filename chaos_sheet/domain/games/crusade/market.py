"""What is on offer, at this warband's prices, and shopping before anything is written down."""

from collections.abc import Iterator
from random import Random

from attrs import evolve

from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase, total
from chaos_sheet.domain.games.crusade.daemons import bestiary
from chaos_sheet.domain.games.crusade.effects import Discount, effects_of
from chaos_sheet.domain.games.crusade.entries import Body, Champion, MeleeWeapon, Names, Ware
from chaos_sheet.domain.games.crusade.limits import against
from chaos_sheet.domain.games.crusade.terms import Tag
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import RuleError

STALLS = (
    terms.CHAMPIONS,
    terms.TROOPS,
    terms.MELEE,
    *terms.GUNS,
    terms.EQUIPMENT,
    terms.MARKS,
    terms.REWARDS,
    terms.ADVANCES,
    terms.VEHICLES,
    terms.VEHICLE_REWARDS,
)
NEW_BAND = Band(purse=Price(terms.STARTING_FAVOR, terms.STARTING_TRIBUTE))
_MOST_ROLLED = 200


def needs_a_holder(ware: Ware) -> bool:
    if isinstance(ware, Body):
        return Tag.RIDDEN in ware.tags
    return ware.home != terms.MARKS and Tag.FOR_THE_BAND not in ware.tags


def offers(library: Library, band: Band, stall: str, model: Purchase | None) -> Iterator[Purchase]:
    """Kit is offered to `model`. Without one it has no holder, and cannot be bought."""
    wares = library.entries(stall, Ware)
    plain = [_offer(band, ware, model) for ware in wares]
    for offer in plain:
        if Tag.MOUNT in offer.ware.tags:
            for steed in (each for each in bestiary(library) if Tag.MOUNT in each.base.tags):
                yield evolve(offer, daemon=steed, paid=offer.paid + Price(tribute=steed.cost))
        elif Tag.MASCOT in offer.ware.tags:
            small = (each for each in bestiary(library) if each.cost <= terms.MASCOT_COST)
            yield from (evolve(offer, daemon=each) for each in small)
        else:
            yield offer
    for offer in plain:
        if isinstance(ware := offer.ware, MeleeWeapon) and ware.hands == 1 and ware.graze:
            yield evolve(offer, two_handed=True, paid=offer.paid + offer.paid)


def beyond_reach(band: Band, offer: Purchase) -> str:
    """Why it cannot be had, even by breaking a rule."""
    if offer.holder is None and needs_a_holder(offer.ware):
        return "Choose a model to have it."
    left = band.purse - offer.paid
    short = Price(max(0, -left.favor), max(0, -left.tribute))
    return f"It needs {short} more." if left.is_debt else ""


def buy(band: Band, offer: Purchase) -> Band:
    if reason := beyond_reach(band, offer):
        raise RuleError(f"{offer.label}: {reason}")
    return evolve(band.with_purchase(offer), purse=band.purse - offer.paid)


def refund_on(band: Band, purchase: Purchase, settled: int) -> Price:
    """The rules have no selling, so only what has never seen a game goes back.

    Purchases with ids above `settled` are not yet written down.
    """
    is_unused = purchase.id > settled or purchase.game == band.standing.games
    return purchase.paid if is_unused else Price()


def refund_with_kit(band: Band, purchase: Purchase, settled: int) -> Price:
    return total(refund_on(band, each, settled) for each in (purchase, *band.kit(purchase)))


def against_giving_up(band: Band, purchase: Purchase, settled: int) -> str:
    cheapened = {each.on for _, each in effects_of([purchase.ware], Discount)}
    used = (e for e in band.purchases if e.id > purchase.id and e.ware.ref in cheapened)
    if refund_on(band, purchase, settled) != Price() and (bargain := next(used, None)):
        return f"Its discount bought {bargain.label}, which must go first."
    return ""


def give_up(band: Band, purchase: Purchase, settled: int) -> Band:
    if reason := against_giving_up(band, purchase, settled):
        raise RuleError(reason)
    refund = refund_with_kit(band, purchase, settled)
    return evolve(band.without(purchase), purse=band.purse + refund)


def roll_purchases(library: Library, band: Band, random: Random) -> Band:
    """Spend the purse at random, within every rule."""

    def open_to(stalls: tuple[str, ...], model: Purchase | None = None) -> list[Purchase]:
        every = (offer for stall in stalls for offer in offers(library, band, stall, model))
        return [o for o in every if not (beyond_reach(band, o) or against(library, band, o))]

    def can_be_led(offer: Purchase, troop: int) -> bool:
        needed = offer.ware.troops if isinstance(offer.ware, Champion) else 0
        missing = max(0, band.troops_required + needed - band.troops)
        return offer.paid.favor + missing * troop <= band.purse.favor

    for _ in range(_MOST_ROLLED):
        troops = open_to((terms.TROOPS,))
        cheapest = min((each.paid.favor for each in troops), default=band.purse.favor + 1)
        champions = [model for model in band.models if isinstance(model.ware, Champion)]
        leaders = [each for each in open_to((terms.CHAMPIONS,)) if can_be_led(each, cheapest)]
        if band.troops < band.troops_required:
            spare = band.purse.favor - cheapest * (band.troops_required - band.troops - 1)
            choices = [[each for each in troops if each.paid.favor <= spare]]
        elif leaders and not champions:
            choices = [leaders]
        else:
            choices = [leaders, troops, open_to((terms.MARKS,))]
            choices += (
                open_to((stall,), each) for each in champions for stall in _wants(band, each)
            )
            rations = [each for each in open_to((terms.EQUIPMENT,)) if each.holder is None]
            choices = choices if any(choices) else [rations]
        if not any(choices):
            break
        band = buy(band, random.choice(random.choice(list(filter(None, choices)))))
    return band


def roll_name(library: Library, random: Random) -> str:
    names = _names(library, random)
    return f"The {random.choice(names.adjectives)} {random.choice(names.nouns)}"


def name_champions(library: Library, band: Band, random: Random) -> Band:
    for model in band.models:
        if isinstance(model.ware, Champion) and not model.name:
            taken = {each.name for each in band.models}
            free = [name for name in _names(library, random).champions if name not in taken]
            band = band.with_purchase(evolve(model, name=random.choice(free or [""])))
    return band


def _names(library: Library, random: Random) -> Names:
    if lists := library.entries(terms.NAMES, Names):
        return random.choice(lists)
    raise RuleError(f"{terms.NAMES} has no names in it.")


def _wants(band: Band, champion: Purchase) -> list[str]:
    """A gun and a blade come before trinkets, and one of each will do."""
    homes = {each.ware.home for each in band.kit(champion)}
    if Tag.GUNNER in champion.ware.tags and not homes & set(terms.GUNS):
        return [terms.SPECIAL, terms.HEAVY, terms.BASIC]
    arms = [terms.MELEE] * (terms.MELEE not in homes)
    if not homes & set(terms.GUNS) and Tag.NO_GUNS not in champion.ware.tags:
        arms += terms.PISTOLS, terms.BASIC
    return [*(arms or [terms.EQUIPMENT]), terms.REWARDS]


def _offer(band: Band, ware: Ware, model: Purchase | None) -> Purchase:
    discounts = effects_of((each.ware for each in band.kit(None)), Discount)
    off = sum(each.by for _, each in discounts if each.on == ware.ref)
    return Purchase(
        id=band.standing.bought + 1,
        ware=ware,
        holder=model.id if model and needs_a_holder(ware) else None,
        paid=Price(max(0, ware.favor - off), ware.tribute),
        game=band.standing.games - bool(band.fight),
    )
