"""What a draft roster is offered: units, and each model's options, with the rule against each."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from chaos_sheet.domain.games.warbands import hiring, rolling, selection, table_ids
from chaos_sheet.domain.games.warbands.entries import Item, Mark, Unit, Wargear
from chaos_sheet.domain.games.warbands.enums import Rank
from chaos_sheet.domain.games.warbands.model import Gift, Model, Treasure
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Source

E = TypeVar("E", bound=Entry)


@frozen(kw_only=True)
class UnitOffer:
    """A unit that may be hired."""

    model: Model
    """A follower of the unit, with only what it comes with."""
    reason: str
    """The rule that hiring one would break, or else ""."""
    is_too_dear: bool
    """Whether one costs more than the whole budget, which the GM cannot overrule."""


@frozen(kw_only=True)
class Pick:
    """Something that one model has or may be given."""

    name: str
    text: str
    points: int | None
    is_stand_in: bool
    is_taken: bool
    reason: str
    """The rule that having it breaks, or else ""."""
    caution: str = ""
    """What having it would leave of no use, though that breaks no rule."""
    toggled: Model
    """The model once it has taken this, or given it up."""


def unit_offers(library: Library, roster: RosterDraft, book: str) -> list[UnitOffer]:
    """Returns a book's units, ending with those of which even one is over an allowance."""
    within_allowance = []
    over_allowance = []
    for unit in library.entries(book, Unit):
        hired, id = rolling.with_recruit(library, roster, unit)
        faults = selection.model_faults(hired, hired.band[id])
        is_too_dear = roster.budget is not None and unit.points > roster.budget
        excess: list[str] = []
        if is_too_dear:
            excess.append(f"There are only {roster.budget} points in all.")
        elif roster.occasion is RosterOccasion.FOUNDING:
            excess += selection.slot_faults(unit.slot, unit.points)
        if roster.occasion is RosterOccasion.GROWTH and hired.band[id].ally:
            faults += selection.ally_faults(hired)
        offer = UnitOffer(
            model=hiring.recruit(library, unit, id),
            reason=next(iter(excess + faults), ""),
            is_too_dear=is_too_dear,
        )
        if excess:
            over_allowance.append(offer)
        else:
            within_allowance.append(offer)
    return within_allowance + over_allowance


def why_not_rank(roster: RosterDraft, model: Model, rank: Rank) -> str:
    """Returns the rule that giving the model this rank would break, or else ""."""
    if rank is model.rank:
        return ""
    ranked = evolve(model, rank=rank)
    old_faults = selection.broken_rules(roster)
    faults = selection.broken_rules(roster.with_changed(ranked))
    new_faults = (fault for fault in faults if fault not in old_faults)
    return next(new_faults, "") or _added_fault(roster, model, ranked)


def wargear(library: Library, roster: RosterDraft, model: Model) -> list[Pick]:
    """Returns the unit's wargear, or by hand all there is, and then its champion's upgrade."""
    prices = {gear.ref: points for gear, points in hiring.options(library, model.unit)}
    offered = [
        gear
        for gear in library.entries(table_ids.WARGEAR, Wargear)
        if gear.ref in prices or roster.occasion is RosterOccasion.BY_HAND
    ]
    picks = _picks(
        roster,
        offered,
        model.bought,
        lambda bought: evolve(model, bought=tuple(bought)),
        lambda gear: prices.get(gear.ref, gear.points),
    )
    if upgrade := model.unit.champion:
        reason = _added_fault(roster, evolve(model, upgraded=False), evolve(model, upgraded=True))
        pick = Pick(
            name=upgrade.name,
            text=f"The unit's champion: +1 {upgrade.stat}.",
            points=upgrade.points,
            is_stand_in=False,
            is_taken=model.upgraded,
            reason=reason,
            toggled=evolve(model, upgraded=not model.upgraded),
        )
        picks.append(pick)
    return picks


def marks(library: Library, roster: RosterDraft, model: Model) -> list[Pick]:
    """Returns the marks. Taking one gives up the one that the model has."""
    earlier = roster.earlier(model)
    unchanged = evolve(model, mark=earlier.mark if earlier else None)
    held = [model.mark] if model.mark else []
    picks = []
    for mark in _offered_and_held(library.entries(table_ids.MARKS, Mark), held):
        marked = evolve(model, mark=mark)
        is_taken = mark in held
        pick = Pick(
            name=mark.name,
            text=mark.text if marked.blessing else "",
            points=hiring.mark_cost(marked, roster.rules),
            is_stand_in=mark.source is Source.HOUSE,
            is_taken=is_taken,
            reason=_added_fault(roster, unchanged, marked),
            toggled=evolve(model, mark=None) if is_taken else marked,
        )
        picks.append(pick)
    return picks


def gifts(library: Library, roster: RosterDraft, model: Model) -> list[Pick]:
    """Returns the gifts. Except by hand, taking one gives up any other chosen in this draft."""
    by_ref = {gift.rule.ref: gift for gift in model.gifts}
    held = [gift.rule for gift in model.gifts]
    kept = None
    if roster.occasion is not RosterOccasion.BY_HAND:
        earlier = roster.earlier(model)
        old_refs = {gift.rule.ref for gift in earlier.gifts} if earlier else set()
        kept = [rule for rule in held if rule.ref in old_refs]

    def having(rules: Sequence[Entry]) -> Model:
        return evolve(model, gifts=tuple(by_ref.get(rule.ref, Gift(rule)) for rule in rules))

    return _picks(
        roster, library.entries(table_ids.GIFTS, Entry), held, having, lambda _: None, kept
    )


def items(library: Library, roster: RosterDraft, model: Model) -> list[Pick]:
    by_ref = {treasure.item.ref: treasure for treasure in model.treasures}
    is_free = roster.occasion is RosterOccasion.FOUNDING

    def having(carried: Sequence[Item]) -> Model:
        treasures = (by_ref.get(item.ref, Treasure(item, is_free)) for item in carried)
        return evolve(model, treasures=tuple(treasures))

    offered = library.entries(table_ids.ITEMS, Item)
    return _picks(roster, offered, model.items, having, lambda item: item.points)


def unused_weapon_notes(model: Model) -> list[str]:
    """Returns a sentence for each weapon that the model has and cannot fight with."""
    return [
        f"{model.title} fights with one weapon, so {weapon.name} goes unused."
        for weapon in model.unused_weapons
    ]


def _cautions(model: Model) -> list[str]:
    cautions = unused_weapon_notes(model)
    if model.armour(in_melee=True) != model.armour(in_melee=False):
        cautions.append("With both hands on a weapon, a shield counts only against shooting.")
    return cautions


def _added_caution(before: Model, after: Model) -> str:
    old_cautions = _cautions(before)
    return " ".join(caution for caution in _cautions(after) if caution not in old_cautions)


def _picks(
    roster: RosterDraft,
    offered: Sequence[E],
    held: Sequence[E],
    having: Callable[[Sequence[E]], Model],
    price: Callable[[E], int | None],
    kept: Sequence[E] | None = None,
) -> list[Pick]:
    """Returns a pick for each entry. `having` gives the model with just those of this kind.

    `kept` is what stays when another is taken, if that is not all that is held.
    """
    picks = []
    for entry in _offered_and_held(offered, held):
        is_taken = entry in held
        staying = held if is_taken or kept is None else kept
        others = [other for other in staying if other.ref != entry.ref]
        without_it = having(others)
        with_it = having([*others, entry])
        reason = _added_fault(roster, without_it, with_it)
        if others and not reason and kept is None:
            # Another of them may already break the same rule.
            reason = _added_fault(roster, having([]), having([entry]))
        pick = Pick(
            name=entry.name,
            text=entry.text,
            points=price(entry),
            is_stand_in=entry.source is Source.HOUSE,
            is_taken=is_taken,
            reason=reason,
            caution=_added_caution(without_it, with_it),
            toggled=without_it if is_taken else with_it,
        )
        picks.append(pick)
    return picks


def _offered_and_held(offered: Sequence[E], held: Sequence[E]) -> list[E]:
    """Returns each entry once. The model's own copy wins, if the tables have changed or lost it."""
    return list({entry.ref: entry for entry in (*offered, *held)}.values())


def _added_fault(roster: RosterDraft, before: Model, after: Model) -> str:
    """Returns the first rule that `after` breaks and `before` does not, or else ""."""
    faults = selection.model_faults(roster, after)
    old_faults = selection.model_faults(roster, before) if faults else []
    return next((fault for fault in faults if fault not in old_faults), "")
