"""The simple Markdown of notes: bold, italic, headings, lists, and `[[Name]]` links.

Each line is read by itself, so line breaks stay. Anything else, HTML included, is plain text.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from attrs import frozen

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LINK = re.compile(r"\[\[(?!\s*\])([^\[\]\n]+)\]\]")
NAMESAKE_NUMBER = re.compile(r"(?<=\S)#\d+$")
"""What tells apart those who share a name, as in `[[Beastmen#2]]`."""
_HEADING = re.compile(r" {0,3}(#{1,6}) +(?=\S)")
# A plus is no bullet, as "+ 10 WS" is a bonus; and "* * *" is no list.
_ITEM = re.compile(r"([ \t]*)([-*](?![-* ]*$)|\d{1,3}[.)]) +")
_TIMES = re.compile(r"(?<=[^\W_])\*+(?=[^\W_])")
"""Asterisks between letters or digits, as in "2*3"."""


class LineKind(Enum):
    TEXT = auto()
    HEADING = auto()
    BULLET = auto()
    NUMBERED = auto()


@frozen
class Span:
    """A run of a line in one style. What lies between spans is markup."""

    start: int
    """Where `text` starts in the line as typed."""
    text: str
    bold: bool = False
    italic: bool = False
    is_link: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def words(self) -> str:
        """What is read: the text, but for a link's namesake number."""
        return NAMESAKE_NUMBER.sub("", self.text.strip()) if self.is_link else self.text


@frozen
class NoteLine:
    """One line of a note."""

    kind: LineKind
    spans: tuple[Span, ...]
    start: int = 0
    """Where its words start, after the mark of a heading or a list."""
    marker: str = ""
    """An item's bullet or number, as it is shown."""
    depth: int = 0
    """A heading's level or an item's nesting, from 0."""

    @property
    def words(self) -> str:
        return "".join(span.words for span in self.spans).strip()


def note_lines(text: str) -> list[NoteLine]:
    """Returns every line of a note, blank ones included, but for those at either end."""
    return [read_line(line) for line in text.strip("\n").rstrip().splitlines()]


def on_one_line(text: str) -> str:
    """Returns a note without markup, as one run of words."""
    words = ""
    was_marked = False
    for line in note_lines(text):
        if not line.words:
            continue
        is_marked = line.kind is not LineKind.TEXT
        if (was_marked or is_marked) and words[-1:].isalnum():
            words += "."
        words += f" {line.words}"
        was_marked = is_marked
    return " ".join(words.split())


@lru_cache(maxsize=1024)
def read_line(line: str) -> NoteLine:
    """Returns what one line of a note is, and its spans."""
    if heading := _HEADING.match(line):
        spans = tuple(_spans(line, heading.end()))
        return NoteLine(LineKind.HEADING, spans, heading.end(), depth=len(heading[1]) - 1)
    if item := _ITEM.match(line):
        spans = tuple(_spans(line, item.end()))
        depth = min(len(item[1].expandtabs(2)) // 2, 3)
        if item[2][0].isdigit():
            return NoteLine(LineKind.NUMBERED, spans, item.end(), item[2], depth)
        return NoteLine(LineKind.BULLET, spans, item.end(), "•", depth)
    return NoteLine(LineKind.TEXT, tuple(_spans(line, 0)))


def _spans(line: str, start: int) -> Iterator[Span]:
    # What must not be taken for emphasis is covered by as many letters, so positions hold.
    masked = LINK.sub(_letters, _TIMES.sub(_letters, line[start:]))
    for run_start, run_end, bold, italic in _emphasis_runs(masked):
        position = start + run_start
        end = start + run_end
        for link in LINK.finditer(line, position, end):
            if link.start() > position:
                yield Span(position, line[position : link.start()], bold, italic)
            yield Span(link.start(1), link[1], bold, italic, is_link=True)
            position = link.end()
        if end > position:
            yield Span(position, line[position:end], bold, italic)


def _letters(match: re.Match[str]) -> str:
    return "x" * len(match[0])


def _emphasis_runs(text: str) -> Iterator[tuple[int, int, bool, bool]]:
    """Yields where each run of text starts and ends, and whether it is bold and italic."""
    if text.count("*") < 2 and text.count("_") < 2:
        yield 0, len(text), False, False
        return
    position = 0
    open_tags = {"strong": 0, "em": 0}
    for token in _parser().parseInline(text)[0].children or ():
        if token.tag:
            open_tags[token.tag] += token.nesting
            position += len(token.markup)
        else:
            end = position + len(token.content)
            yield position, end, open_tags["strong"] > 0, open_tags["em"] > 0
            position = end


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable("emphasis")
