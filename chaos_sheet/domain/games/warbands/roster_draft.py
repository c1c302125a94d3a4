"""A roster while it is being chosen: at the founding, after a battle, or for an underdog."""

from enum import Enum

from attrs import evolve, frozen

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.hiring import mark_cost, priced
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.terms import Rank, Tag

STARTING_POINTS = 100


class RosterOccasion(Enum):
    FOUNDING = "Founded"
    GROWTH = "Recruits"
    SUMMONING = "The underdog's daemons"
    BY_HAND = "By hand"


@frozen
class RosterDraft:
    occasion: RosterOccasion
    rules: HouseRules
    before: Band
    band: Band
    budget: int | None
    """None if nothing is paid for."""

    @classmethod
    def of(
        cls, occasion: RosterOccasion, band: Band, rules: HouseRules, rivals_value: int = 0
    ) -> "RosterDraft":
        summoned = [model.id for model in band.models if model.summoned]
        before, budget = {
            RosterOccasion.FOUNDING: (
                evolve(band, models=()).with_fortunes(had_shaman=False),
                STARTING_POINTS,
            ),
            RosterOccasion.GROWTH: (band, band.fortunes.bank),
            RosterOccasion.SUMMONING: (band.without(*summoned), max(0, rivals_value - band.value)),
            RosterOccasion.BY_HAND: (band, None),
        }[occasion]
        return cls(occasion, rules, before, band, budget)

    @property
    def next_id(self) -> int:
        return self.band.fortunes.hired + 1

    @property
    def recruits(self) -> list[Model]:
        return [model for model in self.band.models if self.earlier(model) is None]

    @property
    def cost(self) -> int:
        marks = (m.extras - was.extras for m in self.band.models if (was := self.earlier(m)))
        return sum(model.hire for model in self.recruits) + sum(marks)

    @property
    def is_overspent(self) -> bool:
        return self.budget is not None and self.cost > self.budget

    @property
    def settled(self) -> Band:
        """Paid for."""
        band = self.band
        shaman = any(model.has(Tag.SHAMAN) for model in self.band.models)
        band = band.with_fortunes(had_shaman=shaman or self.before.fortunes.had_shaman)
        if self.occasion is RosterOccasion.FOUNDING:
            return band.with_fortunes(unspent=STARTING_POINTS - self.cost)
        paid = self.cost if self.occasion is RosterOccasion.GROWTH else 0
        return band.with_fortunes(bank=band.fortunes.bank - paid)

    def earlier(self, model: Model) -> Model | None:
        return next((each for each in self.before.models if each.id == model.id), None)

    def with_changed(self, model: Model) -> "RosterDraft":
        """A model that is made Champion swaps ranks with the one who was."""
        leader = self.band.champion
        if leader and model.rank is Rank.CHAMPION and model.id != leader.id:
            demoted = evolve(leader, rank=self.band[model.id].rank)
            return self.with_model(demoted).with_model(model)
        return self.with_model(model)

    def with_model(self, model: Model) -> "RosterDraft":
        """Added or changed, with its price worked out."""
        if was := self.earlier(model):
            gear = sum(each.points for each in model.bought) - sum(
                each.points for each in was.bought
            )
            mark = mark_cost(model, self.rules) - mark_cost(was, self.rules)
            model = evolve(model, extras=max(0, was.extras + gear + mark))
        else:
            summoned = self.occasion is RosterOccasion.SUMMONING
            ally = model.unit.home != self.band.fortunes.book and not summoned
            model = evolve(priced(model, self.rules), ally=ally, summoned=summoned)
        return evolve(self, band=self.band.with_model(model))

    def without(self, id: int) -> "RosterDraft":
        return evolve(self, band=self.band.without(id))
