"""A roster while it is being chosen: at the founding, after a battle, or for an underdog."""

from collections.abc import Sequence
from enum import Enum

from attrs import evolve, frozen

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.enums import Rank, Tag
from chaos_sheet.domain.games.warbands.hiring import mark_cost, priced
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import Model

STARTING_POINTS = 100


class RosterOccasion(Enum):
    """The reason for changing a roster. Its value is the title of the history step."""

    FOUNDING = "Founded"
    GROWTH = "Recruits"
    SUMMONING = "The underdog's daemons"
    BY_HAND = "By hand"


@frozen
class RosterDraft:
    """A roster that is being chosen: `band` is as chosen so far, and `before` is as it was."""

    occasion: RosterOccasion
    rules: HouseRules
    before: Band
    band: Band
    budget: int | None
    """The points that may be spent, or None if nothing is paid for."""

    @classmethod
    def of(
        cls, occasion: RosterOccasion, band: Band, rules: HouseRules, rivals_value: int = 0
    ) -> "RosterDraft":
        """Returns a draft that starts from the band. `rivals_value` sets a summoning's budget."""
        band = band.valued_by(rules)
        before = band
        budget = None
        if occasion is RosterOccasion.FOUNDING:
            before = evolve(band, models=()).with_fortunes(had_shaman=False)
            budget = STARTING_POINTS
        elif occasion is RosterOccasion.GROWTH:
            budget = band.fortunes.bank
        elif occasion is RosterOccasion.SUMMONING:
            summoned_ids = [model.id for model in band.models if model.summoned]
            before = band.without(*summoned_ids)
            budget = max(0, rivals_value - band.value)
        return cls(occasion, rules, before, band, budget)

    @property
    def next_id(self) -> int:
        return self.band.fortunes.hired + 1

    @property
    def recruits(self) -> list[Model]:
        return [model for model in self.band.models if self.earlier(model) is None]

    @property
    def cost(self) -> int:
        """Returns the hire of the recruits, plus what has been bought for the other models."""
        cost = 0
        for model in self.band.models:
            if earlier := self.earlier(model):
                cost += model.extras - earlier.extras
            else:
                cost += model.hire
        return cost

    @property
    def is_overspent(self) -> bool:
        return self.budget is not None and self.cost > self.budget

    @property
    def value(self) -> int:
        """Returns the band's value once the draft is paid for."""
        if self.occasion is RosterOccasion.FOUNDING:
            return self.settled.value
        if self.occasion is RosterOccasion.BY_HAND or self.rules.value_falls:
            return self.band.value
        # Dismissing a model does not lower it.
        return max(self.before.value, self.band.value)

    @property
    def settled(self) -> Band:
        """Returns the band as it will be once the draft is paid for."""
        band = self.band
        has_shaman = any(model.has(Tag.SHAMAN) for model in self.band.models)
        band = band.with_fortunes(had_shaman=has_shaman or self.before.fortunes.had_shaman)
        if self.occasion is RosterOccasion.FOUNDING:
            return band.with_fortunes(unspent=STARTING_POINTS - self.cost)
        paid = self.cost if self.occasion is RosterOccasion.GROWTH else 0
        return band.with_fortunes(bank=band.fortunes.bank - paid)

    @property
    def groups(self) -> list[list[Model]]:
        """Returns each character alone, and then the followers in groups that are alike.

        Recruits are kept apart from models hired earlier, as only they are paid for.
        """
        new_followers = tuple(model for model in self.recruits if not model.is_character)
        others = self.band.without(*(model.id for model in new_followers))
        return others.groups + Band(models=new_followers).groups

    def earlier(self, model: Model) -> Model | None:
        """Returns the model as it was before this draft, or None if it is a recruit."""
        return next((veteran for veteran in self.before.models if veteran.id == model.id), None)

    def with_changed(self, model: Model) -> "RosterDraft":
        """Returns the draft with the model changed. A new Champion swaps ranks with the old one."""
        leader = self.band.champion
        if leader and model.rank is Rank.CHAMPION and model.id != leader.id:
            demoted = evolve(leader, rank=self.band[model.id].rank)
            return self.with_model(demoted).with_model(model)
        return self.with_model(model)

    def with_model(self, model: Model) -> "RosterDraft":
        """Returns the draft with the model added or replaced, and its price worked out."""
        if earlier := self.earlier(model):
            added = self._gear_and_mark_points(model) - self._gear_and_mark_points(earlier)
            model = evolve(model, extras=max(0, earlier.extras + added))
        else:
            summoned = self.occasion is RosterOccasion.SUMMONING
            ally = model.unit.home != self.band.fortunes.book and not summoned
            model = evolve(priced(model, self.rules), ally=ally, summoned=summoned)
        return evolve(self, band=self.band.with_model(model))

    def with_all_changed(self, ids: Sequence[int], model: Model) -> "RosterDraft":
        """Returns the draft with each of the models `ids` made like `model`."""
        roster = self
        for id in ids:
            roster = roster.with_changed(evolve(model, id=id))
        return roster

    def with_count(self, group: Sequence[Model], count: int) -> "RosterDraft":
        """Returns the draft with one of its groups cut down, or added to, to that many models."""
        roster = self.without(*(model.id for model in group[count:]))
        for _ in range(count - len(group)):
            roster = roster.with_model(evolve(group[0], id=roster.next_id))
        return roster

    def without(self, *ids: int) -> "RosterDraft":
        return evolve(self, band=self.band.without(*ids))

    def is_fixed(self, model: Model) -> bool:
        """Returns whether the model was hired earlier, and so keeps its wargear and items."""
        return self.occasion is not RosterOccasion.BY_HAND and self.earlier(model) is not None

    def _gear_and_mark_points(self, model: Model) -> int:
        return sum(gear.points for gear in model.bought) + mark_cost(model, self.rules)
