"""A warband as the JSON that scripts read."""

from typing import Any

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.games.warbands.terms import Rank, Stat


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    warband = campaign.get(id, Warband)
    true_wounds = house_rules(campaign).true_wounds
    band = warband.band
    return {
        "name": warband.name,
        "book": band.fortunes.book_name,
        "value": band.value,
        "bank": band.fortunes.bank,
        "games": band.fortunes.games,
        "broken_at": band.broken_at,
        "dispersed": band.fortunes.dispersed,
        "models": [
            export_model(model, true_wounds)
            | {"rank": model.rank.value, "hire": model.hire, "victory_points": model.victory_points}
            for model in sorted(band.models, key=lambda each: list(Rank).index(each.rank))
        ],
        "public_notes": warband.public_notes,
        "notes": warband.notes,
    }


def export_model(model: Model, true_wounds: bool) -> dict[str, Any]:
    written = {stat.value: str(model.rating(stat, true_wounds)) for stat in Stat}
    return {
        "name": model.title,
        "unit": model.kind,
        "mark": model.mark.id if model.mark else None,
        "profile": {
            k: int(v) if v.isdigit() else v if "D" in v else None for k, v in written.items()
        },
        "save": model.save,
        "ward": model.ward,
        "kit": [each.name for each in (*model.kit, *model.bought)],
        "items": [each.name for each in model.items],
        "gifts": [{"name": each.name, "text": each.text} for each in roster.gifts(model)],
        "rules": [each.name for each in roster.special_rules(model)],
        "mount": model.riding.name if model.riding else None,
    }
