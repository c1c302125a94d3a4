"""What becomes of the places of someone who can hold them no longer."""

from collections.abc import Iterable

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.steps import PassPlace, Step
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
    heir_id = heir.id if heir else None
    for place in places:
        world = world.with_holder(place.id, heir_id)
    draft.base = evolve(draft.base, world=world)
    names = listed([place.name for place in places])
    ops = [PassPlace(place.id, holder.id, heir_id) for place in places]
    if heir is None:
        verb = "goes" if len(places) == 1 else "go"
        holder.write(PLACES, cause, *ops, note=f"{names} {verb} free.")
    else:
        heir.write(PLACES, cause, *ops, note=f"Inherits {names} from {holder.name}.")


def with_places_given_back(campaign: Campaign, removed: Iterable[Step]) -> Campaign:
    """Undoes what these steps passed on, but for any place that has changed hands since."""
    world = campaign.world
    for step in sorted(removed, key=lambda step: step.seq, reverse=True):
        for op in step.ops:
            if isinstance(op, PassPlace) and op.former in campaign.subjects:
                place = world.place(op.place)
                if place is not None and place.holder == op.heir:
                    world = world.with_holder(op.place, op.former)
    return evolve(campaign, world=world)
