"""A sheet, described once. The window, the page and the terminal all draw these blocks."""

from collections.abc import Collection, Iterator
from enum import Flag, auto

from attrs import evolve, frozen

from chaos_sheet.domain.sheets.sigil import Point, Sigil


class SheetPurpose(Flag):
    """What a sheet is wanted for, which decides its sections."""

    SHEET = auto()
    GAME_NIGHT = auto()
    CARD = auto()
    STAT_BLOCK = auto()
    PLAYERS = auto()
    PAGES = SHEET | GAME_NIGHT


@frozen
class Figure:
    """A number or a word, with the sum behind it."""

    value: str
    why: str = ""
    changed: bool = False
    boxes: int = 0
    """In a grid, so many boxes to tick in place of a value."""
    ticked: int = 0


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
    roll: str = ""
    """Its range, in a table."""
    plain: bool = False
    """Its text adds nothing to the figures, so a card gives only its name."""
    topic: str = ""
    """As a section's, for a detail or a fact about a member."""

    @property
    def line(self) -> str:
        """Name, text and details as one run of words."""
        name = f"{self.roll} {self.name}" if self.roll else self.name
        head = f"{name}: {self.text}" if self.text else f"{name}."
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
    runs: int = 1
    """How many there are who each have so many boxes."""


@frozen
class TickBoxes:
    tracks: tuple[Track, ...]


@frozen
class Paragraph:
    text: str


@frozen
class Blanks:
    """Lines to write on. With no number given, they fill the rest of the page."""

    lines: int | None = None
    captions: tuple[str, ...] = ("",)
    shares: tuple[int, ...] = (1,)
    """Of the width, for each caption."""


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


@frozen
class Zone:
    outline: tuple[Point, ...]
    label: str = ""
    at: Point = (0, 0)
    hole: tuple[Point, ...] = ()


@frozen
class Diagram:
    """A square table, from above."""

    side: float
    zones: tuple[Zone, ...]
    caption: str


Block = StatLine | RuleList | NameList | Grid | TickBoxes | Paragraph | Roster | Blanks | Diagram


@frozen
class Section:
    id: str
    title: str
    blocks: tuple[Block, ...]
    wide: bool = False
    """It needs the whole width of the page."""
    topic: str = ""
    """What the GM calls it when he leaves it out. Without one, it is always there."""

    @property
    def members(self) -> list[Member]:
        return [
            each for block in self.blocks if isinstance(block, Roster) for each in block.members
        ]


BOXES = "Wound and magic boxes"
KNOWN = "What is known"
SECRET = "Secret notes"
RETINUE = "Retinue"
"""The topic of a sheet's followers."""
NOTES = Section("notes", "Notes", (Blanks(),), wide=True)
"""Ruled to the foot of the page."""


@frozen
class Sheet:
    title: str
    subtitle: str
    colour: str | None
    """None for the app's own."""
    sigil: Sigil
    standing: tuple[str, ...]
    """A few short lines beside the title."""
    sections: tuple[Section, ...]
    followers: tuple["Sheet", ...] = ()
    """For cards: those who go into battle with it."""

    @property
    def stat_line(self) -> StatLine | None:
        blocks = (block for section in self.sections for block in section.blocks)
        return next((block for block in blocks if isinstance(block, StatLine)), None)

    def topics(self) -> Iterator[str]:
        for section in self.sections:
            listed = (r for b in section.blocks if isinstance(b, RuleList) for r in b.rules)
            details = (detail.topic for rule in listed for detail in rule.details)
            yield from filter(None, (section.topic, *details))
            facts = (fact for member in section.members for line in member.lines for fact in line)
            yield from filter(None, (fact.topic for fact in facts))

    def without(self, topics: Collection[str]) -> "Sheet":
        def member(whole: Member) -> Member:
            lines = (tuple(f for f in line if f.topic not in topics) for line in whole.lines)
            return evolve(whole, lines=tuple(filter(None, lines)))

        def rule(whole: Rule) -> Rule:
            kept = tuple(detail for detail in whole.details if detail.topic not in topics)
            return whole if kept == whole.details else evolve(whole, details=kept)

        def block(whole: Block) -> Block:
            if isinstance(whole, RuleList):
                return RuleList(tuple(map(rule, whole.rules)))
            if isinstance(whole, Roster):
                return evolve(whole, members=tuple(map(member, whole.members)))
            return whole

        kept = (each for each in self.sections if each.topic not in topics)
        return evolve(
            self, sections=tuple(evolve(s, blocks=tuple(map(block, s.blocks))) for s in kept)
        )


def notes_of(public: str, secret: str) -> Iterator[Section]:
    for id, topic, text in (("public-notes", KNOWN, public), ("notes", SECRET, secret)):
        if paragraphs := tuple(Paragraph(line) for line in text.splitlines() if line.strip()):
            yield Section(id, topic, paragraphs, topic=topic)


def facts_of(*pairs: tuple[str, str]) -> tuple[Rule, ...]:
    """Those that have something to say."""
    return tuple(Rule(name, f"{text}.") for name, text in pairs if text)
