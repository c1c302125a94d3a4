"""The lines of a champion's story."""

from collections.abc import Iterator
from enum import StrEnum

from attrs import frozen


class StoryPart(StrEnum):
    MOTIVE = "motive"
    SCHEME = "scheme"
    LAIR = "lair"
    MANNER = "manner"
    TACTICS = "tactics"
    TREASURE = "treasure"
    HOOK = "hook"


CAPTIONS = {
    StoryPart.MOTIVE: "Why he turned",
    StoryPart.SCHEME: "What he is after",
    StoryPart.LAIR: "His lair",
    StoryPart.MANNER: "His manner",
    StoryPart.TACTICS: "How he fights",
    StoryPart.TREASURE: "What he carries",
    StoryPart.HOOK: "A hook",
}


@frozen(kw_only=True)
class RolledRow:
    """A row as it was rolled: its dice and alternatives are settled, and its slots are not."""

    row: str = ""
    """The row's ref."""
    text: str
    needs: tuple[str, ...] = ()
    """Those of the row's needs that may cease to hold."""
    is_reserve: bool = False
    """Whether it is told only in place of the sentence before, when that does not fit him."""


@frozen(kw_only=True)
class StoryLine:
    part: StoryPart
    text: str
    """The words when the story was last changed. `telling.told` brings them up to date."""
    label: str = ""
    """Its row's name. A scheme's follows "to", and a lair's follows "in". Empty if typed over."""
    locked: bool = False
    public: bool = False
    sentences: tuple[RolledRow, ...] = ()
    """What it is told from. Empty if typed over."""


@frozen
class Story:
    lines: tuple[StoryLine, ...] = ()

    def line(self, part: StoryPart) -> StoryLine | None:
        return next((line for line in self.lines if line.part is part), None)

    def line_or_blank(self, part: StoryPart) -> StoryLine:
        return self.line(part) or StoryLine(part=part, text="")

    def with_line(self, new: StoryLine) -> "Story":
        by_part = {line.part: line for line in (*self.lines, new)}
        return Story(tuple(by_part[part] for part in StoryPart if part in by_part))

    def rows(self) -> Iterator[str]:
        """Yields the refs of the rows that it was rolled from."""
        for line in self.lines:
            yield from (sentence.row for sentence in line.sentences)
