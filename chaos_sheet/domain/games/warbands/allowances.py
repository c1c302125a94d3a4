"""How much of each allowance a draft roster has used, and what it may still claim for nothing."""

from attrs import frozen

from chaos_sheet.domain.games.warbands import selection
from chaos_sheet.domain.games.warbands.enums import Rank, Slot, Tag
from chaos_sheet.domain.games.warbands.hiring import FREE_ITEM_POINTS
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.roster_draft import (
    STARTING_POINTS,
    RosterDraft,
    RosterOccasion,
)
from chaos_sheet.domain.words import count


@frozen
class Allowance:
    """An amount that the rules limit, and how much of it is used."""

    name: str
    used: int
    most: int | None
    least: int = 0

    @property
    def is_broken(self) -> bool:
        return self.used < self.least or (self.most is not None and self.used > self.most)

    @property
    def figures(self) -> str:
        """Returns the amount and the limit that matters now, such as "12 of 50"."""
        if self.most is None or self.used < self.least:
            return f"{self.used}, at least {self.least}"
        return f"{self.used} of {self.most}"

    @property
    def share(self) -> float:
        """Returns how near it is to its limit, from 0 to 1."""
        limit = self.least if self.most is None else self.most
        return min(1, self.used / max(1, limit))


def allowances(roster: RosterDraft) -> list[Allowance]:
    """Returns the allowances that apply on the draft's occasion."""
    band = roster.band
    found = []
    if roster.budget is not None:
        found.append(Allowance("Points", roster.cost, roster.budget))
    if roster.occasion is RosterOccasion.FOUNDING:
        found.append(Allowance("Models", len(band.models), selection.MOST_MODELS, selection.FEWEST))
        least_core = selection.MIN_CORE_PERCENT * STARTING_POINTS // 100
        found.append(Allowance("Core", selection.slot_points(band, Slot.CORE), None, least_core))
        for slot, percent in selection.MAX_PERCENT.items():
            most = percent * STARTING_POINTS // 100
            found.append(Allowance(slot.title(), selection.slot_points(band, slot), most))
    if roster.occasion is RosterOccasion.GROWTH:
        most = selection.ally_allowance(roster)
        found.append(Allowance("Allies", selection.ally_points(band), most))
    shooters = sum(model.is_ranged for model in band.models)
    found.append(Allowance("Ranged", shooters, band.ranged_cap))
    flyers = sum(model.has(Tag.FLY) for model in band.models)
    found.append(Allowance("Flyers", flyers, selection.MOST_FLYERS))
    if roster.occasion is not RosterOccasion.SUMMONING:
        aspirants = len(band.ranked(Rank.ASPIRANT))
        found.append(Allowance("Aspirants", aspirants, selection.MOST_ASPIRANTS))
    if roster.occasion is RosterOccasion.FOUNDING:
        found.append(Allowance("Items", _item_points(band.champion), FREE_ITEM_POINTS))
    return found


def unclaimed(roster: RosterDraft) -> list[str]:
    """Returns a phrase for each free thing that the draft may have and has not taken."""
    if roster.occasion not in (RosterOccasion.FOUNDING, RosterOccasion.GROWTH):
        return []
    band = roster.band
    phrases = []
    for model in band.characters:
        earlier = roster.earlier(model)
        is_new_character = earlier is None or not earlier.is_character
        if is_new_character and not model.gifts:
            phrases.append(f"a gift for {model.name or f'the {model.rank.label}'}")
    points_left = FREE_ITEM_POINTS - _item_points(band.champion)
    if roster.occasion is RosterOccasion.FOUNDING and band.champion and points_left > 0:
        phrases.append(f"{count(points_left, 'point')} of magic items for the Champion")
    vacancies = selection.MOST_ASPIRANTS - len(band.ranked(Rank.ASPIRANT))
    candidates = sum(selection.may_aspire(roster, model) for model in band.followers)
    promotions = min(vacancies, candidates)
    if promotions > 0:
        phrases.append(f"{count(promotions, 'promotion')} to Aspiring Champion, with a gift")
    return list(dict.fromkeys(phrases))


def _item_points(champion: Model | None) -> int:
    return sum(item.points for item in champion.items) if champion else 0
