"""The gates and limits on what may be bought. Each says what would lift it."""

from collections.abc import Iterator

from chaos_sheet.domain.games.crusade import terms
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
from chaos_sheet.domain.games.crusade.terms import Stat, Tag
from chaos_sheet.engine.library import Library

_ALIGNED = (terms.MARKS, terms.REWARDS, terms.VEHICLE_REWARDS)


def against(library: Library, band: Band, wanted: Purchase) -> list[str]:
    """The rules that adding it would break. Its price is another matter."""
    reasons = [*_gates(library, band, wanted), *_counts(band, wanted)]
    if wanted.holder is not None:
        model = band[wanted.holder]
        reasons += list(_suits(band, model, wanted)) or _room(band, model, wanted)
        reasons += _company(library, band, model, wanted)
    return reasons


def broken_rules(library: Library, band: Band) -> list[str]:
    found = []
    if band.troops < band.troops_required:
        found.append(f"Its champions need {band.troops_required} troops; it has {band.troops}.")
    for each in band.purchases:
        whose = f"{band[each.holder].title}'s " if each.holder else ""
        found += (f"{whose}{each.label}: {r}" for r in against(library, band.without(each), each))
    return list(dict.fromkeys(found))


def hands(band: Band, model: Purchase) -> int:
    """Those not holding a melee weapon."""
    rules = band.rules_of(model)
    held = sum(each.hands for each in rules if isinstance(each, MeleeWeapon))
    return terms.HANDS + added(rules, Stat.HANDS) - held


def _gates(library: Library, band: Band, wanted: Purchase) -> Iterator[str]:
    ware = wanted.ware
    power = band.standing.power
    if Tag.MARINE in ware.tags and not band.standing.renegades:
        yield "Survive a Renegades scenario first."
    if ware.god and not (power and power.id == ware.god):
        god = library.name_of(f"{terms.POWERS}/{ware.god}")
        yield f"Only for a warband aligned with {god}."
    elif ware.home in _ALIGNED and not power and Tag.UNGATED not in ware.tags:
        yield "Align with a Chaos power first."


def _counts(band: Band, wanted: Purchase) -> Iterator[str]:
    ware = wanted.ware
    same = [each for each in band.purchases if each.ware.ref == ware.ref]
    most = ware.most or (None if wanted.is_model or isinstance(ware, Weapon) else 1)
    if most and sum(each.holder == wanted.holder for each in same) >= most:
        yield "It may be taken only once." if most == 1 else f"It may be taken {most} times."
    if ware.band_most and len(same) >= ware.band_most:
        yield f"A warband may have {ware.band_most} at most."


def _suits(band: Band, model: Purchase, wanted: Purchase) -> Iterator[str]:
    ware = wanted.ware
    body = model.ware
    if ware.home == terms.VEHICLE_REWARDS:
        if not any(isinstance(each.ware, Vehicle) for each in (model, *band.kit(model))):
            yield "Only for a vehicle or a bike."
    elif ware.home == terms.ADVANCES:
        if not added(band.rules_of(model), Stat.ADVANCES):
            yield "It needs Mutate or a Daemon Engine first."
    elif Tag.TROOPS_ONLY in ware.tags:
        if body.home != terms.TROOPS:
            yield "Only for a troop."
    elif isinstance(body, Vehicle):
        if ware.home != terms.HEAVY:
            yield "A vehicle takes only heavy guns and its own rewards."
    elif not isinstance(body, Champion):
        if not (isinstance(ware, Body) or Tag.MOUNT in ware.tags):
            yield "Only for a champion."
    elif isinstance(ware, Gun) and Tag.NO_GUNS in body.tags:
        yield f"A {body.name} takes only melee weapons."
    elif ware.home in (terms.SPECIAL, terms.HEAVY) and Tag.GUNNER not in body.tags:
        yield "Only for a Gunner or a Havoc."
    elif Tag.MARINES_ONLY in ware.tags and Tag.MARINE not in body.tags:
        yield "Only for a marine."


def _room(band: Band, model: Purchase, wanted: Purchase) -> Iterator[str]:
    ware = wanted.ware
    body = model.ware
    rules = band.rules_of(model)
    alike = [each.ware for each in band.kit(model) if each.ware.home == ware.home]
    if ware.home == terms.REWARDS and isinstance(body, Champion) and len(alike) >= body.rewards:
        yield f"A {body.name} has room for {_so_many(body.rewards, 'reward')}."
    if isinstance(body, Vehicle) and isinstance(ware, Gun) and len(alike) >= body.mounts:
        yield f"A {body.name} mounts {_so_many(body.mounts, 'heavy gun')}."
    allowed = added(rules, Stat.ADVANCES)
    if ware.home == terms.ADVANCES and len({each.id for each in (*alike, ware)}) > allowed:
        yield f"It has room for {_so_many(allowed, 'advance')}."
    handless = sum(isinstance(each, MeleeWeapon) and not each.hands for each in alike)
    if isinstance(ware, MeleeWeapon) and not ware.hands and handless >= terms.MOST_HANDLESS:
        yield f"He may have {terms.MOST_HANDLESS} weapons that take no hand."
    after = hands(band.with_purchase(wanted), model)
    if after < min(0, hands(band, model)):
        yield "He has no hand free. Extra Limb gives one more."
    if added([ware], Stat.PSY) > 0 and isinstance(body, Body):
        own_hits = body.hits + added((e.ware for e in band.kit(model) if not e.daemon), Stat.HITS)
        if added([*rules, ware], Stat.PSY) >= own_hits:
            yield "His Psy level must stay below his hits."


def _company(library: Library, band: Band, model: Purchase, wanted: Purchase) -> Iterator[str]:
    ware = wanted.ware
    held = [each.ware for each in (model, *band.kit(model))]
    if ware.needs and all(each.ref != ware.needs for each in held):
        needed = library.name_of(ware.needs)
        is_vehicle = isinstance(model.ware, Vehicle)
        yield f"Only for a champion with {needed}." if is_vehicle else f"It needs {needed} first."
    for each in held:
        if each.ref in ware.excludes or ware.ref in each.excludes:
            yield f"It does not go with {each.name}."


def _so_many(count: int, thing: str) -> str:
    return f"{f'only {count}' if count else 'no'} {thing}{'s' * (count != 1)}"
