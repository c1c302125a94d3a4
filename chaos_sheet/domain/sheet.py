"""A sheet, described once. The window, the page and the terminal all draw these blocks."""

from attrs import frozen

from chaos_sheet.domain.sigil import Sigil


@frozen
class Figure:
    """A number or a word, with the sum behind it."""

    value: str
    why: str = ""
    changed: bool = False


@frozen
class StatLine:
    labels: tuple[str, ...]
    figures: tuple[Figure, ...]
    captions: tuple[str, ...] = ()
    """Small print under each figure."""


@frozen
class Rule:
    name: str
    text: str = ""
    details: tuple["Rule", ...] = ()
    why: str = ""
    """Where it comes from."""
    keys: tuple[int, ...] = ()
    """What an editor hands back to the game to change it."""
    leads_to: str = ""
    """The subject that it names."""

    @property
    def line(self) -> str:
        """Name, text and details as one run of words."""
        head = f"{self.name}: {self.text}" if self.text else f"{self.name}."
        return " ".join([head, *(detail.line for detail in self.details)])


@frozen
class RuleList:
    rules: tuple[Rule, ...]


@frozen
class NameList:
    """Rules that go on paper by name alone."""

    rules: tuple[Rule, ...]


@frozen
class Grid:
    """The first column names the row, and the last takes the room that is left."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Figure, ...], ...]


@frozen
class Track:
    label: str
    boxes: int
    ticked: int = 0


@frozen
class TickBoxes:
    tracks: tuple[Track, ...]


@frozen
class Paragraph:
    text: str


@frozen
class Member:
    id: str
    name: str
    figures: tuple[Figure, ...]
    lines: tuple[tuple[Rule, ...], ...]
    """Short runs of facts, each starting on a new line."""
    looks: str
    """What needs no rule, for small print."""
    wounds: tuple[int, ...]
    """A run of boxes for each of them."""

    @property
    def digest(self) -> list[str]:
        lines = [" ".join(fact.line for fact in facts) for facts in self.lines]
        return [*lines, f"Also {self.looks}."] if self.looks else lines


@frozen
class Roster:
    """One stat line for each follower or unit."""

    labels: tuple[str, ...]
    members: tuple[Member, ...]


Block = StatLine | RuleList | NameList | Grid | TickBoxes | Paragraph | Roster


@frozen
class Section:
    id: str
    title: str
    blocks: tuple[Block, ...]
    wide: bool = False
    """It needs the whole width of the page."""
    public: bool = False
    """Players may see it; all else is for the GM only."""


@frozen
class Sheet:
    title: str
    subtitle: str
    colour: str
    sigil: Sigil
    standing: tuple[str, ...]
    """A few short lines beside the title."""
    sections: tuple[Section, ...]
