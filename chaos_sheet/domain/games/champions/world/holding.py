"""What becomes of the places of someone who can hold them no longer."""

from attrs import evolve

from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.world import Place

PLACES = "Places"
"""The title of a step in which places change hands."""


def take_place(champion: CharacterWriter, place: Place, cause: int) -> None:
    draft = champion.draft
    draft.base = evolve(draft.base, world=draft.base.world.with_holder(place.id, champion.id))
    former = draft.base.subjects.get(place.holder or "")
    note = f"Takes {place.name} from {former.name}." if former else f"Takes {place.name}."
    champion.write(PLACES, cause, note=note)


def lose_place(champion: CharacterWriter, place: Place, cause: int) -> None:
    draft = champion.draft
    draft.base = evolve(draft.base, world=draft.base.world.with_holder(place.id, None))
    champion.write(PLACES, cause, note=f"Loses {place.name}, which goes free.")


def pass_on_places(holder: CharacterWriter, heir: CharacterWriter | None, cause: int) -> None:
    """Hands all of his places to an heir, or without one sets them free."""
    draft = holder.draft
    world = draft.base.world
    places = world.held_by(holder.id)
    if not places:
        return
    for place in places:
        world = world.with_holder(place.id, heir.id if heir else None)
    draft.base = evolve(draft.base, world=world)
    names = listed([place.name for place in places])
    if heir is None:
        holder.write(PLACES, cause, note=f"{names} {'goes' if len(places) == 1 else 'go'} free.")
    else:
        heir.write(PLACES, cause, note=f"Inherits {names} from {holder.name}.")
