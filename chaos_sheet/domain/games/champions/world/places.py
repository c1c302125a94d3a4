"""Rolling new places for a campaign."""

from collections.abc import Collection, Sequence
from itertools import count
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.world import World
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed
from chaos_sheet.engine.tables import Entry, RuleError

NAMES = "champions/place-names"
SETTLEMENTS = "champions/place-settlements"
SITES = "champions/place-sites"


@frozen
class RollPlaces:
    """A command that adds places to the end of the campaign's. It is about no subject."""

    count: int

    def __call__(self, draft: Draft) -> Procedure[str]:
        random = Random((yield from ask(Seed("Places"))))
        world = draft.base.world
        for _ in range(self.count):
            world = _with_rolled_place(world, draft.library, random)
        draft.base = evolve(draft.base, world=world)
        return ""


def _with_rolled_place(world: World, library: Library, random: Random) -> World:
    """Returns the world with one more place. Settlements and sites come by turns."""
    is_settlement = len(world.places) % 2 == 0
    kinds = _entries(library, SETTLEMENTS if is_settlement else SITES)
    descriptions = {place.text for place in world.places}
    kind = random.choice([kind for kind in kinds if kind.text not in descriptions] or kinds)

    taken = {place.name for place in world.places}
    names = [entry.name for entry in _entries(library, NAMES)]
    unused = [name for name in names if not any(other.startswith(name) for other in taken)]
    name = random.choice(unused or names)
    if not is_settlement:
        name = f"{name} {kind.name}"
    return world.with_new_place(_numbered(name, taken), kind.text)


def _entries(library: Library, id: str) -> Sequence[Entry]:
    catalogue = library.catalogue(id)
    if not catalogue.entries:
        raise RuleError(f'No place can be rolled while "{catalogue.name}" is empty.')
    return catalogue.entries


def _numbered(name: str, taken: Collection[str]) -> str:
    if name not in taken:
        return name
    return next(f"{name} {number}" for number in count(2) if f"{name} {number}" not in taken)
