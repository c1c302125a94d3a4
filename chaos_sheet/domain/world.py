"""The campaign's places, and the rumours that go round them."""

from collections.abc import Collection
from enum import StrEnum

from attrs import evolve, frozen

from chaos_sheet.engine.tables import make_id, unused_id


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

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed place"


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
    correction: str = ""
    """What a garbled one has wrong. It is secret."""


@frozen
class World:
    """A campaign's places and rumours."""

    places: tuple[Place, ...] = ()
    rumours: tuple[Rumour, ...] = ()
    """Earliest first."""
    wording_used: tuple[str, ...] = ()
    """The rows that events and rumours have been told with, the longest ago first."""

    def place(self, id: str) -> Place | None:
        return next((place for place in self.places if place.id == id), None)

    def held_by(self, id: str) -> list[Place]:
        return [place for place in self.places if place.holder == id]

    def with_new_place(self, name: str, text: str = "") -> "World":
        """Returns the world with a free place added, as the last of its places."""
        id = unused_id(f"place-{make_id(name)}", {place.id for place in self.places})
        return evolve(self, places=(*self.places, Place(id=id, name=name, text=text)))

    def with_place(self, changed: Place) -> "World":
        """Returns the world with this place, perhaps renamed, for the one that has its id."""
        places = tuple(changed if place.id == changed.id else place for place in self.places)
        return evolve(self, places=places)

    def with_holder(self, place_id: str, holder: str | None) -> "World":
        """Returns the world with a place handed to a subject, or with None set free."""
        place = self.place(place_id)
        return self if place is None else self.with_place(evolve(place, holder=holder))

    def without_place(self, id: str) -> "World":
        return evolve(self, places=tuple(place for place in self.places if place.id != id))

    def after_deletion_of(self, ids: Collection[str]) -> "World":
        """Returns the world with the places that these subjects held set free."""
        places = tuple(
            evolve(place, holder=None) if place.holder in ids else place for place in self.places
        )
        return evolve(self, places=places)
