"""The ids of this game's tables, and the effects that their rows can have."""

from collections.abc import Iterator

from attrs import field, frozen

from chaos_sheet.domain.games.warbands import effects as warbands
from chaos_sheet.domain.games.warbands.entries import Beast, Item
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Effect, Reference, refers_to

GAME = "favoured"
CREATURES = "favoured/creatures"
GUARDIANS = "favoured/guardians"
ITEMS = "favoured/items"
LOOT = "favoured/loot"
SEARCH = "favoured/search"
HERO = f"{CREATURES}/exalted-hero"


@frozen(kw_only=True)
class Lair(Effect):
    do = "lair"
    about = "Roll for a guardian, and then for loot"


@frozen(kw_only=True)
class Guardian(Effect):
    do = "guardian"
    about = "Fight a guardian"
    creature: str = field(metadata=refers_to(CREATURES, by_id=True))
    champion: bool = False

    @property
    def ref(self) -> str:
        return f"{CREATURES}/{self.creature}"

    def references(self) -> Iterator[Reference]:
        yield Reference(self.ref, Beast)


@frozen(kw_only=True)
class FindItem(Effect):
    do = "item"
    about = "Find an item"
    item: str = field(metadata=refers_to(ITEMS, by_id=True))

    @property
    def ref(self) -> str:
        return f"{ITEMS}/{self.item}"

    def references(self) -> Iterator[Reference]:
        yield Reference(self.ref, Item)


@frozen(kw_only=True)
class AnyItem(Effect):
    do = "any-item"
    about = "Choose any of the items"


@frozen(kw_only=True)
class EyeRoll(Effect):
    do = "eye"
    about = "Roll on the Eye of the Gods"


EFFECTS = (Lair, Guardian, FindItem, AnyItem, EyeRoll, warbands.Add, warbands.Save, warbands.Ward)


def sentence(effect: Effect, library: Library) -> str:
    """Returns a sentence that describes the effect."""
    if not isinstance(effect, Guardian | FindItem):
        return warbands.sentence(effect, library)
    name = library.name_of(effect.ref)
    if isinstance(effect, FindItem):
        return f"Find the {name}."
    if effect.champion:
        return f"Fight the {name}, for an Eye roll."
    return f"Fight the {name}."
