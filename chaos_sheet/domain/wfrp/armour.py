"""Armour, worked out from a character's holdings."""

from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import Armour
from chaos_sheet.domain.wfrp.enums import Location, Tag
from chaos_sheet.domain.wfrp.state import CharacterState, Holding, cached_until_changed
from chaos_sheet.domain.wfrp.sums import Sum

Worn = list[tuple[Holding, Armour]]


@cached_until_changed
def worn(state: CharacterState) -> Worn:
    """Returns the armour that his body lets him use."""
    pieces = list(state.lasting(Armour))
    if not pieces:
        return []
    body = Body(state)
    return [(holding, effect) for holding, effect in pieces if not body.blocked_by(holding)]


@cached_until_changed
def armour_by_location(state: CharacterState) -> dict[Location, Sum]:
    """Returns the armour points on each location."""
    pieces = worn(state)
    return {location: _armour_on(state, pieces, location) for location in Location}


def shield_points(state: CharacterState) -> int:
    """Returns the armour points that come from shields that he can use."""
    return sum(effect.points for holding, effect in worn(state) if holding.tagged(Tag.SHIELD))


def armour_in_brief(state: CharacterState) -> str:
    """Returns the armour points by location, or one number if all are alike."""
    points = {
        location: max(0, total.total) for location, total in armour_by_location(state).items()
    }
    if len(set(points.values())) > 1:
        return ", ".join(f"{location} {total}" for location, total in points.items())
    return str(points[Location.BODY])


def _armour_on(state: CharacterState, pieces: Worn, location: Location) -> Sum:
    """Returns the armour points on a location. Of several suits, only the best counts."""
    suits: list[tuple[Holding, int]] = []
    others: list[tuple[Holding, int]] = []
    for holding, effect in pieces:
        if location in effect.locations:
            group = suits if effect.suit else others
            group.append((holding, effect.points))
    if suits:
        others.insert(0, max(suits, key=lambda suit: suit[1]))
    return Sum.by_source(state, others)
