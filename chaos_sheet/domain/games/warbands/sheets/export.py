"""A warband as the JSON that scripts read."""

from typing import Any

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.enums import Rank, Stat
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.model import Model, Rating
from chaos_sheet.domain.games.warbands.sheets import roster


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    """Returns the warband as JSON data, with its models in order of rank."""
    warband = campaign.get(id, Warband)
    rules = house_rules(campaign)
    true_wounds = rules.true_wounds
    band = warband.band.valued_by(rules)
    models = []
    for rank in Rank:
        for model in band.ranked(rank):
            fields = export_model(model, true_wounds)
            fields["rank"] = model.rank.value
            fields["hire"] = model.hire
            fields["victory_points"] = model.victory_points
            models.append(fields)
    return {
        "name": warband.name,
        "book": band.fortunes.book_name,
        "value": band.value,
        "bank": band.fortunes.bank,
        "games": band.fortunes.games,
        "broken_at": band.broken_at,
        "dispersed": band.fortunes.dispersed,
        "models": models,
        "public_notes": warband.public_notes,
        "notes": warband.notes,
    }


def export_model(model: Model, true_wounds: bool) -> dict[str, Any]:
    """Returns the model's profile and possessions as JSON data."""
    profile = {stat.value: _export_rating(model.rating(stat, true_wounds)) for stat in Stat}
    return {
        "name": model.title,
        "unit": model.kind,
        "mark": model.mark.id if model.mark else None,
        "profile": profile,
        "save": model.save,
        "ward": model.ward,
        "kit": [gear.name for gear in (*model.kit, *model.bought)],
        "items": [item.name for item in model.items],
        "gifts": [{"name": gift.name, "text": gift.text} for gift in roster.gifts(model)],
        "rules": [rule.name for rule in roster.special_rules(model)],
        "mount": model.riding.name if model.riding else None,
    }


def _export_rating(rating: Rating) -> int | str | None:
    """Returns a number, a dice expression, or None for a characteristic that the model lacks."""
    text = str(rating)
    if text.isdigit():
        return int(text)
    return text if "D" in text else None
