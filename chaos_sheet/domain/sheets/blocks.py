"""A sheet, described once. The window, the page and the terminal all draw these blocks."""

from collections.abc import Collection, Iterator
from enum import Flag, auto

from attrs import evolve, frozen

from chaos_sheet.domain.sheets.sigil import Point, Sigil

RED_DIE = "■"
WHITE_DIE = "◇"
"""Dice in a sheet's text. They are drawn in their colours, and their shapes differ for grey."""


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
    """A number or a word on a sheet. `why` says how it was worked out."""

    value: str
    why: str = ""
    changed: bool = False
    boxes: int = 0
    """In a grid, so many boxes to tick in place of a value."""
    ticked: int = 0


@frozen
class StatLine:
    """A row of figures, each under its label."""

    labels: tuple[str, ...]
    figures: tuple[Figure, ...]
    captions: tuple[str, ...] = ()
    """Small print under each figure."""


@frozen
class Rule:
    """A named piece of text on a sheet, perhaps with details under it."""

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
    """Like `Section.topic`, for a rule's detail or a fact about a member."""
    note: str = ""
    """The note that a member's fact gives as plain `text`, for where formatting can be kept."""
    name_is_link: bool = False
    """Whether it is the name that `leads_to` a subject, and not the text."""

    @property
    def line(self) -> str:
        """Name, text and details as one run of words."""
        name = f"{self.roll} {self.name}" if self.roll else self.name
        head = f"{name}: {self.text}" if self.text else f"{name}."
        return " ".join([head, *(detail.line for detail in self.details)])


@frozen
class RuleList:
    """Rules that are shown in full."""

    rules: tuple[Rule, ...]
    is_prose: bool = False
    """They are read through and not looked up, so on paper their lines are closer together."""


@frozen
class NameList:
    """Rules that go on paper by name alone."""

    rules: tuple[Rule, ...]


@frozen
class Grid:
    """A table of figures. The first column names the row, and the last takes the room left."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Figure, ...], ...]


@frozen
class Track:
    """A labelled run of boxes to tick, such as wounds."""

    label: str
    boxes: int
    ticked: int = 0
    runs: int = 1
    """How many times the run of boxes is repeated, once for each creature."""


@frozen
class TickBoxes:
    tracks: tuple[Track, ...]
    in_a_row: bool = False
    """The tracks share lines, and need no labels."""


@frozen
class Paragraph:
    text: str


@frozen
class Note:
    """What the GM typed, in the simple Markdown that `notes.py` reads."""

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
    """One follower, group or unit in a roster."""

    id: str
    name: str
    figures: tuple[Figure, ...]
    lines: tuple[tuple[Rule, ...], ...]
    """Short runs of facts, each starting on a new line."""
    looks: str
    """How it looks, and the features that have no rules, for small print."""
    wounds: tuple[int, ...]
    """The number of wound boxes for each creature in it."""
    tracks: tuple[Track, ...] = ()
    """In place of `wounds`, for boxes that have labels or are already ticked."""

    @property
    def digest(self) -> list[str]:
        """Its facts and looks, as lines of plain text."""
        lines = []
        for facts in self.lines:
            lines.append(" ".join(fact.line for fact in facts))
        if self.looks:
            lines.append(self.looks)
        return lines


@frozen
class Roster:
    """One stat line for each follower or unit."""

    labels: tuple[str, ...]
    members: tuple[Member, ...]


@frozen
class Zone:
    """An area in a diagram, with its label placed at `at`."""

    outline: tuple[Point, ...]
    label: str = ""
    at: Point = (0, 0)
    hole: tuple[Point, ...] = ()


@frozen
class Diagram:
    """A square gaming table, seen from above."""

    side: float
    zones: tuple[Zone, ...]
    caption: str


Block = (
    StatLine | RuleList | NameList | Grid | TickBoxes | Paragraph | Note | Roster | Blanks | Diagram
)


@frozen
class Section:
    """A titled part of a sheet."""

    id: str
    title: str
    blocks: tuple[Block, ...]
    wide: bool = False
    """It needs the whole width of the page."""
    topic: str = ""
    """The name by which the GM can leave it out. Without one, it is always shown."""

    @property
    def members(self) -> list[Member]:
        """The members of all its rosters."""
        members: list[Member] = []
        for block in self.blocks:
            if isinstance(block, Roster):
                members += block.members
        return members


BOXES = "Wound and magic boxes"
KNOWN = "What is known"
SECRET = "Secret notes"
REWARD_TABLES = "Chaos reward tables"
ATTRIBUTES_TABLE = "The attributes table"
RETINUE = "Retinue"
"""The topic of a sheet's followers."""
NOTES = Section("notes", "Notes", (Blanks(),), wide=True)
"""Ruled to the foot of the page."""


@frozen
class Sheet:
    """A whole sheet: its heading and its sections."""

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
        """Yields the topic of everything that can be left out, in order, with repeats."""
        for section in self.sections:
            yield from filter(None, _topics_in(section))

    def without(self, topics: Collection[str]) -> "Sheet":
        """Returns the sheet without the sections, details and facts that have these topics."""
        sections = []
        for section in self.sections:
            if section.topic not in topics:
                blocks = tuple(_block_without(block, topics) for block in section.blocks)
                sections.append(evolve(section, blocks=blocks))
        return evolve(self, sections=tuple(sections))


def _topics_in(section: Section) -> Iterator[str]:
    yield section.topic
    for block in section.blocks:
        if isinstance(block, RuleList):
            for rule in block.rules:
                yield from (detail.topic for detail in rule.details)
    for member in section.members:
        for line in member.lines:
            yield from (fact.topic for fact in line)


def _block_without(block: Block, topics: Collection[str]) -> Block:
    if isinstance(block, RuleList):
        return evolve(block, rules=tuple(_rule_without(rule, topics) for rule in block.rules))
    if isinstance(block, Roster):
        members = tuple(_member_without(member, topics) for member in block.members)
        return evolve(block, members=members)
    return block


def _rule_without(rule: Rule, topics: Collection[str]) -> Rule:
    kept = tuple(detail for detail in rule.details if detail.topic not in topics)
    return rule if kept == rule.details else evolve(rule, details=kept)


def _member_without(member: Member, topics: Collection[str]) -> Member:
    lines = []
    for line in member.lines:
        kept = tuple(fact for fact in line if fact.topic not in topics)
        if kept:
            lines.append(kept)
    return evolve(member, lines=tuple(lines))


def notes_of(public: str, secret: str) -> Iterator[Section]:
    """Yields a section for the public notes and one for the secret notes, unless blank."""
    for id, topic, text in (("public-notes", KNOWN, public), ("notes", SECRET, secret)):
        if text.strip():
            yield Section(id, topic, (Note(text),), topic=topic)


def facts_of(*pairs: tuple[str, str]) -> tuple[Rule, ...]:
    """Returns a rule for each (name, text) pair whose text is not empty."""
    return tuple(Rule(name, f"{text}.") for name, text in pairs if text)
