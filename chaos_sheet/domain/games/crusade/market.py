"""The market: what a warband can buy, at what price, and what it gets back.

These functions return a changed `Band` and record nothing. `SaveCrusadeRoster` saves the result.
"""

from collections.abc import Iterator
from random import Random

from attrs import evolve

from chaos_sheet.domain.games.crusade import constants, table_ids
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase, total
from chaos_sheet.domain.games.crusade.daemons import bestiary
from chaos_sheet.domain.games.crusade.effects import Discount, effects_of
from chaos_sheet.domain.games.crusade.entries import Body, Champion, MeleeWeapon, Names, Ware
from chaos_sheet.domain.games.crusade.enums import Tag
from chaos_sheet.domain.games.crusade.limits import rules_broken_by
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import RuleError

CATALOGUES = (
    table_ids.CHAMPIONS,
    table_ids.TROOPS,
    table_ids.MELEE,
    *table_ids.GUNS,
    table_ids.EQUIPMENT,
    table_ids.MARKS,
    table_ids.REWARDS,
    table_ids.ADVANCES,
    table_ids.VEHICLES,
    table_ids.VEHICLE_REWARDS,
)
NEW_BAND = Band(purse=Price(constants.STARTING_FAVOR, constants.STARTING_TRIBUTE))
_MOST_ROLLED = 200


def needs_a_holder(ware: Ware) -> bool:
    """Returns whether a ware must be bought for a particular model."""
    if isinstance(ware, Body):
        return Tag.RIDDEN in ware.tags
    return ware.home != table_ids.MARKS and Tag.FOR_THE_BAND not in ware.tags


def offers(
    library: Library, band: Band, catalogue: str, model: Purchase | None
) -> Iterator[Purchase]:
    """Yields every purchase that a catalogue offers, at this warband's prices.

    Kit is offered to `model`. Without a model it has no holder, and cannot be bought.
    """
    wares = library.entries(catalogue, Ware)
    plain_offers = [_offer(band, ware, model) for ware in wares]
    for offer in plain_offers:
        if Tag.MOUNT in offer.ware.tags:
            for daemon in bestiary(library):
                if Tag.MOUNT in daemon.base.tags:
                    yield evolve(offer, daemon=daemon, paid=offer.paid + Price(tribute=daemon.cost))
        elif Tag.MASCOT in offer.ware.tags:
            for daemon in bestiary(library):
                if daemon.cost <= constants.MASCOT_COST:
                    yield evolve(offer, daemon=daemon)
        else:
            yield offer
    for offer in plain_offers:
        ware = offer.ware
        if isinstance(ware, MeleeWeapon) and ware.hands == 1 and ware.graze:
            yield evolve(offer, two_handed=True, paid=offer.paid + offer.paid)


def why_unbuyable(band: Band, offer: Purchase) -> str:
    """Returns why an offer cannot be bought even by breaking a rule, or "" if it can."""
    if offer.holder is None and needs_a_holder(offer.ware):
        return "Choose a model to have it."
    balance = band.purse - offer.paid
    shortfall = Price(max(0, -balance.favor), max(0, -balance.tribute))
    return f"It needs {shortfall} more." if balance.is_debt else ""


def buy(band: Band, offer: Purchase) -> Band:
    """Returns the band with an offer added and paid for. Raises RuleError if that is impossible."""
    if reason := why_unbuyable(band, offer):
        raise RuleError(f"{offer.label}: {reason}")
    return evolve(band.with_purchase(offer), purse=band.purse - offer.paid)


def refund_on(band: Band, purchase: Purchase, settled: int) -> Price:
    """Returns what giving up a purchase refunds.

    The rules have no selling, so only what has never been in a game is refunded. `settled` is the
    id of the last purchase that was saved; later ones are always refunded.
    """
    is_unused = purchase.id > settled or purchase.game == band.standing.games
    return purchase.paid if is_unused else Price()


def refund_with_kit(band: Band, purchase: Purchase, settled: int) -> Price:
    return total(refund_on(band, item, settled) for item in (purchase, *band.kit(purchase)))


def why_not_give_up(band: Band, purchase: Purchase, settled: int) -> str:
    """Returns why a purchase cannot be given up, or "" if it can."""
    if refund_on(band, purchase, settled) == Price():
        return ""
    discounted_refs = {discount.on for _, discount in effects_of([purchase.ware], Discount)}
    for other in band.purchases:
        if other.id > purchase.id and other.ware.ref in discounted_refs:
            return f"Its discount bought {other.label}, which must go first."
    return ""


def give_up(band: Band, purchase: Purchase, settled: int) -> Band:
    """Returns the band without a purchase and its kit, and with any refund in its purse."""
    if reason := why_not_give_up(band, purchase, settled):
        raise RuleError(reason)
    refund = refund_with_kit(band, purchase, settled)
    return evolve(band.without(purchase), purse=band.purse + refund)


def roll_purchases(library: Library, band: Band, random: Random) -> Band:
    """Returns the band after spending its purse at random, within every rule."""
    for _ in range(_MOST_ROLLED):
        groups = [group for group in _next_purchase_groups(library, band) if group]
        if not groups:
            break
        group = random.choice(groups)
        band = buy(band, random.choice(group))
    return band


def _next_purchase_groups(library: Library, band: Band) -> list[list[Purchase]]:
    """Returns the offers that a random warband might buy next, in groups that may be empty.

    A group is picked before an offer, so that a long catalogue is no likelier than a short one.
    """
    troops = _legal_offers(library, band, table_ids.TROOPS)
    troop_cost = min((troop.paid.favor for troop in troops), default=band.purse.favor + 1)
    missing_troops = band.troops_required - band.troops
    if missing_troops > 0:
        # Enough Favor must be left for the other troops that are missing.
        spare_favor = band.purse.favor - troop_cost * (missing_troops - 1)
        return [[troop for troop in troops if troop.paid.favor <= spare_favor]]

    champions = [model for model in band.models if isinstance(model.ware, Champion)]
    new_champions = [
        offer
        for offer in _legal_offers(library, band, table_ids.CHAMPIONS)
        if _can_afford_with_troops(band, offer, troop_cost)
    ]
    if new_champions and not champions:
        return [new_champions]

    groups = [new_champions, troops, _legal_offers(library, band, table_ids.MARKS)]
    for champion in champions:
        for catalogue in _wanted_catalogues(band, champion):
            groups.append(_legal_offers(library, band, catalogue, champion))
    if any(groups):
        return groups
    equipment = _legal_offers(library, band, table_ids.EQUIPMENT)
    return [[offer for offer in equipment if offer.holder is None]]


def _legal_offers(
    library: Library, band: Band, catalogue: str, model: Purchase | None = None
) -> list[Purchase]:
    """Returns the offers that the band can pay for and that break no rule."""
    return [
        offer
        for offer in offers(library, band, catalogue, model)
        if not why_unbuyable(band, offer) and not rules_broken_by(library, band, offer)
    ]


def _can_afford_with_troops(band: Band, offer: Purchase, troop_cost: int) -> bool:
    """Returns whether the band can pay for a champion and for the troops that he would require."""
    extra_required = offer.ware.troops if isinstance(offer.ware, Champion) else 0
    missing_troops = max(0, band.troops_required + extra_required - band.troops)
    return offer.paid.favor + missing_troops * troop_cost <= band.purse.favor


def roll_name(library: Library, random: Random) -> str:
    names = _pick_name_lists(library, random)
    return f"The {random.choice(names.adjectives)} {random.choice(names.nouns)}"


def name_champions(library: Library, band: Band, random: Random) -> Band:
    """Returns the band with a random, unused name for each champion who has none."""
    for model in band.models:
        if isinstance(model.ware, Champion) and not model.name:
            taken = {other.name for other in band.models}
            unused = [
                name for name in _pick_name_lists(library, random).champions if name not in taken
            ]
            band = band.with_purchase(evolve(model, name=random.choice(unused or [""])))
    return band


def _pick_name_lists(library: Library, random: Random) -> Names:
    if lists := library.entries(table_ids.NAMES, Names):
        return random.choice(lists)
    raise RuleError(f"{table_ids.NAMES} has no names in it.")


def _wanted_catalogues(band: Band, champion: Purchase) -> list[str]:
    """Returns the catalogues from which a random champion buys next.

    He buys one gun and one melee weapon before any equipment.
    """
    owned_catalogues = {item.ware.home for item in band.kit(champion)}
    has_gun = not owned_catalogues.isdisjoint(table_ids.GUNS)
    if Tag.GUNNER in champion.ware.tags and not has_gun:
        return [table_ids.SPECIAL, table_ids.HEAVY, table_ids.BASIC]
    wanted = []
    if table_ids.MELEE not in owned_catalogues:
        wanted.append(table_ids.MELEE)
    if not has_gun and Tag.NO_GUNS not in champion.ware.tags:
        wanted += [table_ids.PISTOLS, table_ids.BASIC]
    if not wanted:
        wanted.append(table_ids.EQUIPMENT)
    return [*wanted, table_ids.REWARDS]


def _offer(band: Band, ware: Ware, model: Purchase | None) -> Purchase:
    """Returns the purchase that buying a ware would make, with the band's discounts applied."""
    discounts = effects_of((item.ware for item in band.kit(None)), Discount)
    reduction = sum(discount.by for _, discount in discounts if discount.on == ware.ref)
    games_ended = band.standing.games
    if band.fight:
        games_ended -= 1
    return Purchase(
        id=band.standing.bought + 1,
        ware=ware,
        holder=model.id if model and needs_a_holder(ware) else None,
        paid=Price(max(0, ware.favor - reduction), ware.tribute),
        game=games_ended,
    )
