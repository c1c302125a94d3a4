"""The rules that limit what a warband may buy. Each message says what would lift the limit."""

from collections.abc import Iterator

from chaos_sheet.domain.games.crusade import constants, table_ids
from chaos_sheet.domain.games.crusade.band import Band, Purchase
from chaos_sheet.domain.games.crusade.effects import added
from chaos_sheet.domain.games.crusade.entries import (
    Body,
    Champion,
    Gun,
    MeleeWeapon,
    Vehicle,
    Weapon,
)
from chaos_sheet.domain.games.crusade.enums import Stat, Tag
from chaos_sheet.engine.library import Library

_NEED_ALIGNMENT = (table_ids.MARKS, table_ids.REWARDS, table_ids.VEHICLE_REWARDS)


def rules_broken_by(library: Library, band: Band, wanted: Purchase) -> list[str]:
    """Returns the rules that adding a purchase would break. Its price is not checked."""
    reasons = [*_gate_faults(library, band, wanted), *_quantity_faults(band, wanted)]
    if wanted.holder is not None:
        model = band[wanted.holder]
        holder_faults = list(_holder_faults(band, model, wanted))
        if holder_faults:
            reasons.extend(holder_faults)
        else:
            reasons.extend(_capacity_faults(band, model, wanted))
        reasons.extend(_combination_faults(library, band, model, wanted))
    return reasons


def broken_rules(library: Library, band: Band) -> list[str]:
    """Returns a message for each rule that a warband breaks as it stands, without repeats."""
    faults = []
    if band.troops < band.troops_required:
        faults.append(f"Its champions need {band.troops_required} troops; it has {band.troops}.")
    for purchase in band.purchases:
        whose = f"{band[purchase.holder].title}'s " if purchase.holder else ""
        for reason in rules_broken_by(library, band.without(purchase), purchase):
            faults.append(f"{whose}{purchase.label}: {reason}")
    return list(dict.fromkeys(faults))


def hands(band: Band, model: Purchase) -> int:
    """Returns how many of a model's hands hold no melee weapon. It is negative if he is short."""
    rules = band.rules_of(model)
    occupied = sum(rule.hands for rule in rules if isinstance(rule, MeleeWeapon))
    return constants.HANDS + added(rules, Stat.HANDS) - occupied


def _gate_faults(library: Library, band: Band, wanted: Purchase) -> Iterator[str]:
    """Yields the milestones or the allegiance that the warband lacks for a purchase."""
    ware = wanted.ware
    power = band.standing.power
    if Tag.MARINE in ware.tags and not band.standing.renegades:
        yield "Survive a Renegades scenario first."
    if ware.god and not (power and power.id == ware.god):
        god = library.name_of(f"{table_ids.POWERS}/{ware.god}")
        yield f"Only for a warband aligned with {god}."
    elif ware.home in _NEED_ALIGNMENT and not power and Tag.NEEDS_NO_ALIGNMENT not in ware.tags:
        yield "Align with a Chaos power first."


def _quantity_faults(band: Band, wanted: Purchase) -> Iterator[str]:
    """Yields the limits on the number of copies that a purchase would exceed."""
    ware = wanted.ware
    copies = [purchase for purchase in band.purchases if purchase.ware.ref == ware.ref]
    holder_copies = [copy for copy in copies if copy.holder == wanted.holder]
    limit = ware.most
    if not limit and not wanted.is_model and not isinstance(ware, Weapon):
        limit = 1
    if limit and len(holder_copies) >= limit:
        yield "It may be taken only once." if limit == 1 else f"It may be taken {limit} times."
    if ware.band_most and len(copies) >= ware.band_most:
        yield f"A warband may have {ware.band_most} at most."


def _holder_faults(band: Band, model: Purchase, wanted: Purchase) -> Iterator[str]:
    """Yields the reason, if any, why this kind of model may not have a purchase."""
    ware = wanted.ware
    body = model.ware
    if ware.home == table_ids.VEHICLE_REWARDS:
        if not any(isinstance(item.ware, Vehicle) for item in (model, *band.kit(model))):
            yield "Only for a vehicle or a bike."
    elif ware.home == table_ids.ADVANCES:
        if not added(band.rules_of(model), Stat.ADVANCES):
            yield "It needs Mutate or a Daemon Engine first."
    elif Tag.TROOPS_ONLY in ware.tags:
        if body.home != table_ids.TROOPS:
            yield "Only for a troop."
    elif isinstance(body, Vehicle):
        if ware.home != table_ids.HEAVY:
            yield "A vehicle takes only heavy guns and its own rewards."
    elif not isinstance(body, Champion):
        if not (isinstance(ware, Body) or Tag.MOUNT in ware.tags):
            yield "Only for a champion."
    elif isinstance(ware, Gun) and Tag.NO_GUNS in body.tags:
        yield f"A {body.name} takes only melee weapons."
    elif ware.home in (table_ids.SPECIAL, table_ids.HEAVY) and Tag.GUNNER not in body.tags:
        yield "Only for a Gunner or a Havoc."
    elif Tag.MARINES_ONLY in ware.tags and Tag.MARINE not in body.tags:
        yield "Only for a marine."


def _capacity_faults(band: Band, model: Purchase, wanted: Purchase) -> Iterator[str]:
    """Yields the reasons why a model has no room for a purchase."""
    ware = wanted.ware
    body = model.ware
    rules = band.rules_of(model)
    kit = band.kit(model)
    same_kind = [item.ware for item in kit if item.ware.home == ware.home]

    is_reward = ware.home == table_ids.REWARDS
    if is_reward and isinstance(body, Champion) and len(same_kind) >= body.rewards:
        yield f"A {body.name} has room for {_only_or_no(body.rewards, 'reward')}."
    if isinstance(body, Vehicle) and isinstance(ware, Gun) and len(same_kind) >= body.mounts:
        yield f"A {body.name} mounts {_only_or_no(body.mounts, 'heavy gun')}."

    if ware.home == table_ids.ADVANCES:
        allowed = added(rules, Stat.ADVANCES)
        advance_ids = {advance.id for advance in (*same_kind, ware)}
        if len(advance_ids) > allowed:
            yield f"It has room for {_only_or_no(allowed, 'advance')}."

    if isinstance(ware, MeleeWeapon) and not ware.hands:
        handless = sum(isinstance(held, MeleeWeapon) and not held.hands for held in same_kind)
        if handless >= constants.MAX_HANDS_FREE_WEAPONS:
            yield f"He may have {constants.MAX_HANDS_FREE_WEAPONS} weapons that take no hand."

    hands_after = hands(band.with_purchase(wanted), model)
    if hands_after < 0 and hands_after < hands(band, model):
        yield "He has no hand free. Extra Limb gives one more."

    if added([ware], Stat.PSY) > 0 and isinstance(body, Body):
        own_wares = [item.ware for item in kit if not item.daemon]
        own_hits = body.hits + added(own_wares, Stat.HITS)
        if added([*rules, ware], Stat.PSY) >= own_hits:
            yield "His Psy level must stay below his hits."


def _combination_faults(
    library: Library, band: Band, model: Purchase, wanted: Purchase
) -> Iterator[str]:
    """Yields what a purchase needs that the model lacks, and what he has that it excludes."""
    ware = wanted.ware
    held = [item.ware for item in (model, *band.kit(model))]
    if ware.needs and all(other.ref != ware.needs for other in held):
        needed = library.name_of(ware.needs)
        is_vehicle = isinstance(model.ware, Vehicle)
        yield f"Only for a champion with {needed}." if is_vehicle else f"It needs {needed} first."
    for other in held:
        if other.ref in ware.excludes or ware.ref in other.excludes:
            yield f"It does not go with {other.name}."


def _only_or_no(count: int, noun: str) -> str:
    """Returns a phrase such as "no rewards", "only 1 reward" or "only 2 rewards"."""
    if count == 0:
        return f"no {noun}s"
    if count == 1:
        return f"only 1 {noun}"
    return f"only {count} {noun}s"
