"""Finding grids of cells in Markdown and in text copied from a page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from attrs import evolve

from chaos_sheet.exchange.table_import import split_grids
from chaos_sheet.exchange.table_import.headings import names_a_roll
from chaos_sheet.exchange.table_import.infer_dice import mentioned, remember
from chaos_sheet.exchange.table_import.markup import from_markdown
from chaos_sheet.exchange.table_import.numbered_lines import Prose, find_runs, split_cells
from chaos_sheet.exchange.table_import.ranges import follows, leading_range, orderliness, read_range
from chaos_sheet.exchange.table_import.types import (
    CellGrid,
    Cells,
    DiceMention,
    GridRow,
    GridShape,
    SourceLine,
)

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(\S.*)")
_BULLET = re.compile(r"(?:[-*+]\s+|[•◦▪‣●]\s*)")
_RULE = re.compile(r"[\s|:+=*_–—-]+")
_NOT_WORDS = re.compile(r"(?:```|~~~|<!--|\{:).*|\^[\w-]+")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
_CAPTION = re.compile(r"^(?:table ?[\d.-]{0,6} ?[:.–—-]|:) ?", re.I)
_Lines = Sequence[SourceLine]


def read_text_cells(lines: _Lines) -> Cells:
    """`lines` include the blank ones."""
    document = _Document()
    document.read(document.after_front_matter(lines))
    return Cells([line for line in lines if line.text.strip()], split_grids.rejoin(document.grids))


class _Document:
    """Walks down the text, keeping the title and the dice that apply at each point."""

    def __init__(self) -> None:
        self.grids: list[CellGrid] = []
        self._title = ""
        self._title_line: tuple[SourceLine, ...] = ()
        self._mentions: tuple[DiceMention, ...] = ()
        self._above: list[Prose] = []
        self._outline: dict[int, SourceLine] = {}
        """The last heading at each level."""

    def after_front_matter(self, lines: _Lines) -> _Lines:
        marks = [n for n, line in enumerate(lines[:200]) if line.text.rstrip() == "---"]
        if len(marks) < 2 or marks[0] != 0 or not re.match(r"[\w-]+:", lines[1].text):
            return lines
        for line in lines[1 : marks[1]]:
            self._mentions = remember(self._mentions, line.text)
            if line.text.startswith("title:"):
                self._title = line.text[6:].strip(" \"'")
                self._title_line = (line,)
        return lines[marks[1] + 1 :]

    def read(self, lines: _Lines) -> None:
        heads = [n for n, line in enumerate(lines) if _HEADING.match(line.text)]
        self._read_body(lines[: heads[0]] if heads else lines)
        sections = [lines[start:stop] for start, stop in pairwise([*heads, len(lines)])]
        for level, alike in groupby(sections, _numbered_level):
            group = list(alike)
            if level and _are_rows(group):
                self._read_headings_as_rows(group, level)
            else:
                for section in group:
                    self._read_section(section)

    def _read_headings_as_rows(self, sections: Sequence[_Lines], level: int) -> None:
        if outer := [each for each in self._outline if each < level]:
            line = self._outline[max(outer)]
            self._title = _heading(line)
            self._title_line = (line,)
            self._above = []
        records = list(map(_section_as_row, sections))
        self._add(CellGrid(records=records, notes=("Each numbered heading is a row.",)))

    def _read_section(self, section: _Lines) -> None:
        title = _heading(section[0])
        level = _level(section[0])
        self._outline = {n: h for n, h in self._outline.items() if n < level} | {level: section[0]}
        # The line "d100 Omens" is a title even if a heading stands between it and its rows.
        if not (self._above and mentioned(self._above[-1].words.split()[0]) and not self._title):
            self._title = title
            self._title_line = (section[0],)
            self._above = []
        self._mentions = remember(self._mentions, title)
        self._read_body(section[1:])

    def _read_body(self, lines: _Lines) -> None:
        loose: list[SourceLine] = []
        for separator, alike in groupby(lines, _separator):
            group = list(alike)
            if separator and _is_table(group, separator):
                self._read_prose(_prose(loose))
                loose = []
                for grid in _separated(group, separator):
                    self._add(grid)
            else:
                loose += group
        self._read_prose(_prose(loose))

    def _read_prose(self, prose: Sequence[Prose]) -> None:
        done = 0
        for run in find_runs(prose):
            self._read_unnumbered(prose[done : run.start])
            grid = CellGrid(records=run.records, shape=GridShape.LIST, notes=run.notes)
            self._add(self._with_header(grid))
            done = run.stop
        self._read_unnumbered(prose[done:])

    def _read_unnumbered(self, prose: Sequence[Prose]) -> None:
        after_list = False
        for shape, items in _lists(prose):
            if len(items) > 1:
                above = self._above
                self._above = [] if after_list else self._above
                self._add(_list_grid(items, shape))
                if shape is GridShape.LIST:
                    continue
                self._above = above
            # Plain lines are more often prose than a list, so they still lead up to what follows.
            for each in (each for item in items for each in item):
                self._mentions = remember(self._mentions, each.words)
                self._above = [*self._above[-2:], each]
            after_list = len(items) > 2

    def _with_header(self, grid: CellGrid) -> CellGrid:
        """Take a line such as "D100 Gift" from just above the rows."""
        if not self._above or len(words := self._above[-1].words) > 200:
            return grid
        header = split_cells(words)
        if len(header) == 1:
            header = tuple(
                re.split(r"(?<!\b[Dd]ice)(?<!\b[Dd]ie) (?![Rr]oll\b)", words, maxsplit=1)
            )
            sentence = words.endswith((".", ":")) and not mentioned(header[0])
            if not names_a_roll(header[0]) or sentence or len(words) > 70:
                return grid
        line = self._above.pop().line
        return evolve(grid, header=header, frame=(line,), shape=GridShape.CELLS)

    def _add(self, grid: CellGrid) -> None:
        title = self._title
        lines = self._title_line
        if (
            self._above
            and _is_caption(self._above[-1].words)
            and not (title and _aside(self._above))
        ):
            title = self._above[-1].words.removesuffix(":")
            lines = (self._above[-1].line,)
        elif not title and self._above and _is_caption(self._above[0].words):
            title = self._above[0].words
            lines = (self._above[0].line,)
        if not grid.title:
            grid = evolve(grid, title=_CAPTION.sub("", title), frame=(*lines, *grid.frame))
        self.grids.append(evolve(grid, mentions=(*grid.mentions, *self._mentions)))
        self._above = []


def _is_caption(words: str) -> bool:
    sentence = words.endswith((".", ",", ";")) or re.match(r"roll\b", words, re.I)
    return len(words) <= 60 and not sentence and not words[0].islower()


def _aside(above: Sequence[Prose]) -> bool:
    """Under a heading, only a line that stands alone and leads nowhere is a better title."""
    return above[-1].words.endswith(":") or not above[-1].after_blank


def _heading(line: SourceLine) -> str:
    return from_markdown(line.text.strip().strip("#"))


def _level(heading: SourceLine) -> int:
    return len(heading.text.split(maxsplit=1)[0])


def _numbered_level(section: _Lines) -> int:
    return _level(section[0]) if leading_range(_heading(section[0])) else 0


def _are_rows(sections: Sequence[_Lines]) -> bool:
    """Numbered chapters hold tables of their own. Rows do so seldom."""
    spans = [found[0] for each in sections if (found := leading_range(_heading(each[0])))]
    holding = sum(
        sum(bool("|" in line.text or leading_range(line.text)) for line in each) > 1
        for each in sections
    )
    in_order = sum(follows(*pair) for pair in pairwise(spans))
    return len(spans) > 2 and 2 * in_order >= len(spans) and 4 * holding < len(spans)


def _section_as_row(section: _Lines) -> GridRow:
    found = leading_range(_heading(section[0]))
    assert found is not None
    body = _prose(section[1:])
    text = "".join(("\n" if p.bullet or p.after_blank else " ") + p.words for p in body)
    words = f"{found[2]}\n{text.strip()}".strip()
    return GridRow((str(found[0]), words), (section[0], *(each.line for each in body)))


def _unquoted(line: SourceLine) -> str:
    return re.sub(r"^(?:> ?)*>(?: |$)", "", line.text)


def _separator(line: SourceLine) -> str:
    text = _unquoted(line).strip()
    if "|" in text and (_PIPE.search(text)):
        return "|"
    return "|" if re.fullmatch(r"\+?[-=]{3,}\+[-=+]*", text) else "\t" if "\t" in text else ""


def _is_table(lines: _Lines, separator: str) -> bool:
    if separator == "|":
        return len(lines) > 1
    # Rows that start with their range are left for the reader that knows about wrapped lines.
    starts = [line.text.strip() for line in lines]
    listed = sum(bool(leading_range(text) or _BULLET.match(text)) for text in starts)
    return len(lines) > 2 and 2 * listed < len(lines)


def _separated(lines: _Lines, separator: str) -> Iterator[CellGrid]:
    texts = [_unquoted(line).strip(" ") for line in lines]
    edged = 2 * sum(text.startswith("|") for text in texts) > len(texts)
    records: list[GridRow] = []
    headed = False
    for line, text in zip(lines, texts, strict=True):
        if text.strip("|: ") and _RULE.fullmatch(text) and len(records) == 1 and not headed:
            records[0] = GridRow(records[0].cells, (*records[0].lines, line))
            headed = True
        elif not (("---" in text or "===" in text) and _RULE.fullmatch(text)):
            inner = text.strip().removeprefix("|") if edged else text
            cells = _PIPE.split(inner) if separator == "|" else text.split("\t")
            split_grids.check_width(len(cells) - 2, line.place)
            records.append(GridRow(tuple(from_markdown(cell) for cell in cells), (line,)))
    return split_grids.cut(records, GridShape.HEADED if headed else GridShape.CELLS)


def _prose(lines: _Lines) -> list[Prose]:
    found = []
    blank = True
    for line in lines:
        text = _unquoted(line).rstrip()
        bare = text.lstrip()
        bullet = _BULLET.match(bare)
        cells = re.split(r"\t| {3,}", bare[bullet.end() if bullet else 0 :])
        words = "\t".join(map(from_markdown, cells)).strip()
        if words and not (_RULE.fullmatch(bare) or _NOT_WORDS.fullmatch(bare)):
            indent = len(text[: len(text) - len(bare)].expandtabs(4))
            found.append(Prose(line, words, indent, bool(bullet), blank))
        blank = not words
    return found


def _lists(prose: Sequence[Prose]) -> Iterator[tuple[GridShape, list[list[Prose]]]]:
    """Bulleted lists and paragraphs. An item is its own line and those that continue it."""
    spaced = sum(each.after_blank for each in prose) > 0.8 * len(prose) > 3
    shape = GridShape.LINES
    items = list[list[Prose]]()
    for each in prose:
        if items and shape is GridShape.LIST:
            deeper = each.indent > items[0][0].indent + 1
            if deeper or (not each.bullet and not each.after_blank and each.words[0].islower()):
                items[-1].append(each)
                continue
        kind = GridShape.LIST if each.bullet else GridShape.LINES
        apart = each.after_blank and not (each.bullet or (spaced and len(each.words) < 60))
        if items and (kind is not shape or apart):
            yield shape, items
            items = []
        shape = kind
        items.append([each])
    if items:
        yield shape, items


def _list_grid(items: Sequence[Sequence[Prose]], shape: GridShape) -> CellGrid:
    records = list(map(_item, items))
    parts = [record.cells[0].rpartition(" ") for record in records]
    spans = [span for words, _, last in parts if words and (span := read_range(last.strip("()")))]
    wide = any(span.low != span.high for span in spans)
    if wide and len(spans) >= len(records) - 1 and orderliness(spans) > 0.6:
        pairs = zip(parts, records, strict=True)
        ranged = [GridRow((a.rstrip(" .:…"), b.strip("()")), r.lines) for (a, _, b), r in pairs]
        return CellGrid(records=ranged)
    return CellGrid(records=records, shape=shape)


def _item(lines: Sequence[Prose]) -> GridRow:
    words = "".join(("\n" if p.bullet else " ") + " ".join(p.words.split()) for p in lines)
    return GridRow((words.strip(),), tuple(each.line for each in lines))
