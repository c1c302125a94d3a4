"""The builder's lists: what is on offer, what each thing is, and what stands in the way."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.games.crusade import market, table_ids
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase, format_amount, total
from chaos_sheet.domain.games.crusade.effects import Attack, Keyword, added, effects_of
from chaos_sheet.domain.games.crusade.entries import (
    Body,
    Champion,
    Grenade,
    Gun,
    MeleeWeapon,
    Shot,
    Vehicle,
)
from chaos_sheet.domain.games.crusade.enums import Stat, Tag
from chaos_sheet.domain.games.crusade.limits import rules_broken_by
from chaos_sheet.domain.games.crusade.pools import parse_pool
from chaos_sheet.domain.games.crusade.sheets.reference import grenade_line
from chaos_sheet.domain.games.crusade.sheets.roster import counted_rules, shot_line
from chaos_sheet.domain.games.crusade.stats import work_out
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry

_AFTER_GUNS = market.CATALOGUES.index(table_ids.EQUIPMENT)
LISTS = (*market.CATALOGUES[:_AFTER_GUNS], table_ids.GRENADES, *market.CATALOGUES[_AFTER_GUNS:])


@frozen(kw_only=True)
class Offer:
    """One line of a price list."""

    name: str
    price: str
    summary: str
    purchases: tuple[Purchase, ...]
    """What buying it adds to the warband. For a grenade, that is rations."""
    verb: str = "Buy"
    remark: str = ""
    """What to say of it when nothing stands in the way."""
    locks: tuple[str, ...] = ()
    """The rules that buying it would break."""
    shortfall: str = ""
    """Why it cannot be bought even by breaking a rule."""


def price_list(
    library: Library, band: Band, catalogue: str, model: Purchase | None, aid: Sequence[Entry] = ()
) -> list[Offer]:
    """Returns a catalogue's offers. `aid` holds the warband's own copies of the grenades."""
    if catalogue == table_ids.GRENADES:
        return list(_grenade_offers(library, band, aid))
    purchases = market.offers(library, band, catalogue, model)
    return [_offer(library, band, purchase) for purchase in purchases]


def short_price(price: Price) -> str:
    """Returns a price in brief, such as "3 F 1 T" or "Free"."""
    parts = []
    if price.favor:
        parts.append(f"{format_amount(price.favor)} F")
    if price.tribute:
        parts.append(f"{format_amount(price.tribute)} T")
    return " ".join(parts) or "Free"


def _offer(library: Library, band: Band, purchase: Purchase) -> Offer:
    return Offer(
        name=purchase.label,
        price=short_price(purchase.paid),
        summary=_summary(purchase),
        purchases=(purchase,),
        remark=f"For {band.titles[purchase.holder]}." if purchase.holder else "",
        locks=tuple(rules_broken_by(library, band, purchase)),
        shortfall=market.why_unbuyable(band, purchase),
    )


def _grenade_offers(library: Library, band: Band, aid: Sequence[Entry]) -> Iterator[Offer]:
    """Yields the ration, and then every grenade, as an offer of the rations that it needs."""
    equipment = market.offers(library, band, table_ids.EQUIPMENT, None)
    ration = next((item for item in equipment if added([item.ware], Stat.RATIONS) == 1), None)
    if ration is None:
        return
    yield _offer(library, band, ration)
    entries = (*library.entries(table_ids.GRENADES, Grenade), *aid)
    grenades = {entry.ref: entry for entry in entries if isinstance(entry, Grenade)}
    for grenade in grenades.values():
        yield _grenade_offer(library, band, grenade, ration)


def _grenade_offer(library: Library, band: Band, grenade: Grenade, ration: Purchase) -> Offer:
    """Returns an offer of the rations for one more throw of a grenade in each game."""
    cost = max(1, grenade.ration)
    throws, left_over = divmod(band.rations, cost)
    missing = cost - left_over
    purchases = tuple(evolve(ration, id=ration.id + index) for index in range(missing))
    price = total(purchase.paid for purchase in purchases)
    locks = rules_broken_by(library, band, ration)
    power = band.standing.power
    if grenade.god and not (power and power.id == grenade.god):
        god = library.name_of(f"{table_ids.POWERS}/{grenade.god}")
        locks.append(f"Only for a warband aligned with {god}.")
    if throws:
        remark = f"Its rations pay for {throws} a game. {price} more pays for another."
    else:
        remark = f"{price} more pays for one a game. Rations serve for any grenade."
    return Offer(
        name=grenade.name,
        price=count(grenade.ration, "ration"),
        summary=grenade_line(grenade),
        purchases=purchases,
        verb=f"Buy {count(missing, 'ration')}",
        remark=remark,
        locks=tuple(locks),
        shortfall=market.why_unbuyable(band, evolve(ration, paid=price)),
    )


def _summary(offer: Purchase) -> str:
    """Returns a short description of an offer, for a price list."""
    ware = offer.ware
    sentences: list[str] = []
    if offer.daemon:
        sentences.append(offer.daemon.stats.line)
        sentences.append(", ".join(rule.name for rule in counted_rules(offer.daemon.parts)))
    elif isinstance(ware, Body) and offer.is_model:
        stats = work_out(ware, ())
        sentences.append(stats.line)
        sentences.extend(f"{shot.name}: {shot_line(shot)}" for shot in stats.shots)
    elif isinstance(ware, Gun):
        return shot_line(Shot(ware.name, ware.dice, ware.graze, ware.fail, ware.text))
    elif isinstance(ware, MeleeWeapon):
        sentences.append(_melee_summary(ware, offer.two_handed))
    for _, attack in effects_of([ware], Attack):
        sentences.append(f"It shoots {parse_pool(attack.dice)}")
    if isinstance(ware, Champion):
        sentences.append(f"Rewards: {ware.rewards}. Troops required: {ware.troops}")
    if isinstance(ware, Vehicle) and ware.mounts:
        sentences.append(f"Heavy guns: {ware.mounts}")
    sentences.append(ware.text)
    if added([ware], Stat.RATIONS):
        sentences.append("The Grenades list shows what rations pay for")
    return " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences if sentence)


def _melee_summary(weapon: MeleeWeapon, two_handed: bool) -> str:
    dice = weapon.dice + weapon.dice if two_handed else weapon.dice
    details = [str(parse_pool(dice))]
    if weapon.graze:
        details.append(f"graze {weapon.graze}")
    details.extend(keyword.word for _, keyword in effects_of([weapon], Keyword))
    if Tag.REROLL in weapon.tags:
        details.append("Reroll")
    if two_handed:
        details.append("Scythe")
    return ", ".join(detail for detail in details if detail)
