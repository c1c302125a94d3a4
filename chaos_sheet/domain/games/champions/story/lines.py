"""The lines of a champion's story."""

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


@frozen(kw_only=True)
class StoryLine:
    part: StoryPart
    text: str
    label: str = ""
    """Its row's name. A scheme's follows "to", and a lair's follows "in". Empty if typed over."""
    locked: bool = False
    public: bool = False


@frozen
class Story:
    lines: tuple[StoryLine, ...] = ()

    def line(self, part: StoryPart) -> StoryLine | None:
        return next((line for line in self.lines if line.part is part), None)
