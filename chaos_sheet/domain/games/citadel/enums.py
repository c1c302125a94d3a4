"""Stats, kinds of combat, alignments, and the sorts of hero that rules name."""

from enum import StrEnum, auto

from attrs import frozen

CLASSES = ("warrior", "wizard", "priest", "thief")


class Stat(StrEnum):
    ARMS = auto()
    MAGIC = auto()
    CRAFT = auto()
    VITAE = auto()


class Combat(StrEnum):
    """A kind of combat, which decides the stat that both sides add to their dice."""

    MELEE = auto()
    MAGICAL = auto()

    @property
    def stat(self) -> Stat:
        return Stat.ARMS if self is Combat.MELEE else Stat.MAGIC

    @property
    def other(self) -> "Combat":
        return Combat.MAGICAL if self is Combat.MELEE else Combat.MELEE


class Alignment(StrEnum):
    GOOD = auto()
    NEUTRAL = auto()
    EVIL = auto()


@frozen
class Creed:
    """A sort of hero, by alignment and class. A field that is left empty matches any hero."""

    alignment: Alignment | None = None
    classes: tuple[str, ...] = ()

    def __str__(self) -> str:
        alignment = self.alignment.title() if self.alignment else ""
        classes = " or ".join(self.classes) or "hero"
        return f"{alignment} {classes}".strip()

    def covers(self, alignment: Alignment, calling: str) -> bool:
        """Returns whether a hero of this alignment and class is of this sort."""
        if self.alignment not in (None, alignment):
            return False
        if not self.classes:
            return True
        return calling.casefold() in [name.casefold() for name in self.classes]
