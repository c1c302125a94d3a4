"""The pips that an attack earns."""

from collections.abc import Collection

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.band import Band, Purchase
from chaos_sheet.domain.games.crusade.effects import ExtraPips, Rally, effects_of
from chaos_sheet.domain.games.crusade.entries import Vehicle
from chaos_sheet.domain.games.crusade.enums import Tag

NEAR_THE_STANDARD = "Near the Standard: double"
GLARING = "The target is Glaring: +1 a hit"
SACRIFICE = "Sacrifice, on another warband: double"


def modifiers(band: Band, model: Purchase | None) -> dict[str, int]:
    """Returns the modifiers that may apply to an attack by a model or, given None, a daemon.

    Each label maps to the pips that it adds. Those that multiply map to 0: see `pips_for`.
    """
    pips_by_label: dict[str, int] = {}
    if model:
        if model.ware.home == table_ids.TROOPS and _has_standard(band):
            pips_by_label[NEAR_THE_STANDARD] = 0
        for entry, extra in effects_of(band.rules_of(model), ExtraPips):
            pips_by_label[f"{extra.when}: +{extra.pips} ({entry.name})"] = extra.pips
    pips_by_label[GLARING] = 0
    if band.fight and band.fight.sacrifice:
        pips_by_label[SACRIFICE] = 0
    return pips_by_label


def _has_standard(band: Band) -> bool:
    """Returns whether a model that can act is there to rally the troops."""
    return any(effects_of(band.rules_of(model), Rally) for model in band.able_models)


def earns_pips(band: Band, model: Purchase) -> bool:
    """Returns whether a model's hits earn pips. A vehicle's do only if a rule says so."""
    has_earning_rule = any(Tag.EARNS_PIPS in rule.tags for rule in band.rules_of(model))
    return has_earning_rule or not isinstance(model.ware, Vehicle)


def pips_for(band: Band, model: Purchase | None, hits: int, ticked: Collection[str]) -> int:
    """Returns the pips that an attack earns. `ticked` holds the labels of the modifiers used."""
    if model and not earns_pips(band, model):
        return 0
    applied = {label: pips for label, pips in modifiers(band, model).items() if label in ticked}
    pips_per_hit = 1
    if NEAR_THE_STANDARD in applied:
        pips_per_hit += 1
    if GLARING in applied:
        pips_per_hit += 1
    pips = hits * pips_per_hit + sum(applied.values())
    if SACRIFICE in applied:
        pips *= 2
    return pips
