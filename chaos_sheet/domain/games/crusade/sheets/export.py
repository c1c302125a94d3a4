"""A warband as the JSON that scripts read."""

from typing import Any

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.crusade.band import Band, Lore, Purchase
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.stats import Stats


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    crusade = campaign.get(id, Crusade)
    band = crusade.band
    power = crusade.band.standing.power
    return {
        "name": crusade.name,
        "alignment": power.id if power else None,
        "favor": band.purse.favor,
        "tribute": float(band.purse.tribute),
        "rations": band.rations,
        "games": band.standing.games,
        "marks": [mark.label for mark in band.marks],
        "models": [_model(band, model) for model in band.models],
        "daemons": [_daemon(lore) for lore in band.lore],
        "ledger": [
            {"what": line.what, "favor": line.amount.favor, "tribute": float(line.amount.tribute)}
            for _, line, _ in crusade.ledger()
        ],
        "public_notes": crusade.public_notes,
        "notes": crusade.notes,
    }


def _model(band: Band, model: Purchase) -> dict[str, Any]:
    return {
        "name": model.title,
        "kind": model.ware.name,
        **_stats(band.stats(model)),
        "kit": [item.label for item in band.kit(model)],
    }


def _daemon(lore: Lore) -> dict[str, Any]:
    return {
        "name": lore.daemon.name,
        "cost": lore.daemon.cost,
        "beaten": lore.points,
        "known": lore.is_known,
        **_stats(lore.daemon.stats),
    }


def _stats(stats: Stats) -> dict[str, Any]:
    return {
        "move": stats.move,
        "armour": stats.armour,
        "hits": stats.hits,
        "melee": stats.melee.typed,
        "guns": [{"name": shot.name, "dice": shot.dice} for shot in stats.shots],
    }
