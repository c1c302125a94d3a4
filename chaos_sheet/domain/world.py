"""The campaign's places, and the rumours that go round them."""

from collections.abc import Collection
from enum import StrEnum

from attrs import evolve, frozen


@frozen(kw_only=True)
class Place:
    """Somewhere that can be held or raided."""

    id: str
    """It starts with "place-", and is no subject's id."""
    name: str
    text: str = ""
    """What anyone may know of it."""
    notes: str = ""
    """The GM's secret notes."""
    holder: str | None = None
    """The id of the subject who holds it, or None if its own people do."""


class Truth(StrEnum):
    TRUE = "true"
    GARBLED = "garbled"
    FALSE = "false"


@frozen(kw_only=True)
class Rumour:
    """What people say of an event, to be read aloud. Only the GM knows its `truth`."""

    event: int
    """The `seq` of the event's chronicle entry."""
    day: int
    text: str
    truth: Truth
    told: bool = False
    """Whether the players have heard it."""


@frozen
class World:
    places: tuple[Place, ...] = ()
    rumours: tuple[Rumour, ...] = ()
    """Earliest first."""

    def place(self, id: str) -> Place | None:
        return next((place for place in self.places if place.id == id), None)

    def after_deletion_of(self, ids: Collection[str]) -> "World":
        """Returns the world with the places that these subjects held set free."""
        places = tuple(
            evolve(place, holder=None) if place.holder in ids else place for place in self.places
        )
        return evolve(self, places=places)
