"""Finding grids of cells in Markdown and in text copied from a page."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

from attrs import evolve

from chaos_sheet.exchange.table_import import split_grids
from chaos_sheet.exchange.table_import.headings import names_a_roll
from chaos_sheet.exchange.table_import.html_tables import HTML_START, end_of_html, read_html
from chaos_sheet.exchange.table_import.infer_dice import mentioned, with_dice_mentions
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
_ANCHOR = re.compile(r"\^([\w-]+)")
_FIELD = re.compile(r"(?!table\b)\w+: ", re.I)
_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
_CAPTION = re.compile(r"^(?:table ?[\d.-]{0,6} ?[:.–—-]|:) ?", re.I)
# A space that is not inside "Dice roll", "Die result" or "D6 roll".
_HEADER_GAP = re.compile(r"(?<!\b[Dd]ice)(?<!\b[Dd]ie) (?![Rr]oll\b)")
_Lines = Sequence[SourceLine]


def read_text_cells(lines: _Lines) -> Cells:
    """Returns the grids in Markdown or plain text. `lines` include the blank ones."""
    document = _Document()
    document.read(document.after_front_matter(lines))
    return Cells([line for line in lines if line.text.strip()], split_grids.rejoin(document.grids))


class _Document:
    """A reader that walks down the text, tracking the title and the dice that apply."""

    def __init__(self) -> None:
        self.grids: list[CellGrid] = []
        self._title = ""
        self._title_line: tuple[SourceLine, ...] = ()
        self._mentions: tuple[DiceMention, ...] = ()
        self._above: list[Prose] = []
        """The last few lines of prose since the previous grid or heading."""
        self._outline: dict[int, SourceLine] = {}
        """The last heading at each level."""

    def after_front_matter(self, lines: _Lines) -> _Lines:
        """Reads any YAML front matter, and returns the lines after it."""
        marks = [index for index, line in enumerate(lines[:200]) if line.text.rstrip() == "---"]
        if len(marks) < 2 or marks[0] != 0 or not re.match(r"[\w-]+:", lines[1].text):
            return lines
        for line in lines[1 : marks[1]]:
            self._mentions = with_dice_mentions(self._mentions, line.text)
            if line.text.startswith("title:"):
                self._title = line.text.removeprefix("title:").strip(" \"'")
                self._title_line = (line,)
        return lines[marks[1] + 1 :]

    def read(self, lines: _Lines) -> None:
        headings = [index for index, line in enumerate(lines) if _HEADING.match(line.text)]
        self._read_body(lines[: headings[0]] if headings else lines)
        sections = [lines[start:stop] for start, stop in pairwise([*headings, len(lines)])]
        for level, alike in groupby(sections, _numbered_level):
            group = list(alike)
            if level and _are_rows(group):
                self._read_headings_as_rows(group, level)
            else:
                for section in group:
                    self._read_section(section)

    def _read_headings_as_rows(self, sections: Sequence[_Lines], level: int) -> None:
        if outer := [outer_level for outer_level in self._outline if outer_level < level]:
            line = self._outline[max(outer)]
            self._title = _heading(line)
            self._title_line = (line,)
            self._above = []
        records = list(map(_section_as_row, sections))
        self._add(CellGrid(records=records, notes=("Each numbered heading is a row.",)))

    def _read_section(self, section: _Lines) -> None:
        title = _heading(section[0])
        level = _level(section[0])
        self._outline = {outer: line for outer, line in self._outline.items() if outer < level}
        self._outline[level] = section[0]
        # The line "d100 Omens" is a title even if a heading stands between it and its rows.
        dice_line_above = self._above and mentioned(self._above[-1].words.split()[0])
        # A heading such as "1-3" is that of a part of a table.
        if (self._title or not dice_line_above) and not (self._title and read_range(title)):
            self._title = title
            self._title_line = (section[0],)
            self._above = []
        self._mentions = with_dice_mentions(self._mentions, title)
        self._read_body(section[1:])

    def _read_body(self, lines: _Lines) -> None:
        done = 0
        for index, line in enumerate(lines):
            if index >= done and HTML_START.match(line.text):
                self._read_markdown(lines[done:index])
                done = end_of_html(lines, index)
                for grid in read_html(lines[index:done]):
                    self._add(grid)
        self._read_markdown(lines[done:])

    def _read_markdown(self, lines: _Lines) -> None:
        loose: list[SourceLine] = []
        for separator, alike in groupby(lines, _separator):
            group = list(alike)
            if separator and _is_table(group, separator):
                self._read_loose(loose)
                loose = []
                for grid in _separated(group, separator):
                    self._add(grid)
            else:
                loose += group
        self._read_loose(loose)

    def _read_loose(self, lines: _Lines) -> None:
        """Reads the lines between tables. An anchor among them names what is just above it."""
        done = 0
        for index, line in enumerate(lines):
            if anchor := _ANCHOR.fullmatch(line.text.strip()):
                self._read_prose(_prose(lines[done:index]))
                done = index + 1
                if self.grids and not self._above:
                    grid = self.grids[-1]
                    self.grids[-1] = evolve(grid, anchor=anchor[1], frame=(*grid.frame, line))
        self._read_prose(_prose(lines[done:]))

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
                if after_list:
                    self._above = []
                self._add(_list_grid(items, shape))
                if shape is GridShape.LIST:
                    continue
                self._above = above
            # Plain lines are more often prose than a list, so they still lead up to what follows.
            for line in chain.from_iterable(items):
                self._mentions = with_dice_mentions(self._mentions, line.words)
                # A title in capitals is remembered however long the paragraph under it is.
                titles = [earlier for earlier in self._above[:-2] if earlier.words.isupper()]
                self._above = [*titles[-1:], *self._above[-2:], line]
            after_list = len(items) > 2

    def _with_header(self, grid: CellGrid) -> CellGrid:
        """Takes a line such as "D100 Gift", just above the rows, for the grid's header."""
        if not self._above:
            return grid
        words = self._above[-1].words
        if len(words) > 200:
            return grid
        header = split_cells(words)
        if len(header) == 1:
            header = tuple(_HEADER_GAP.split(words, maxsplit=1))
            sentence = words.endswith((".", ":")) and not mentioned(header[0])
            if not names_a_roll(header[0]) or sentence or len(words) > 70:
                return grid
        line = self._above.pop().line
        return evolve(grid, header=header, header_lines=(line,), shape=GridShape.CELLS)

    def _add(self, grid: CellGrid) -> None:
        """Keeps the grid, with the title and the dice that apply here."""
        title, title_lines = self._current_title()
        if not grid.title:
            grid = evolve(grid, title=_CAPTION.sub("", title), frame=(*title_lines, *grid.frame))
        self.grids.append(evolve(grid, mentions=(*grid.mentions, *self._mentions)))
        self._above = []

    def _current_title(self) -> tuple[str, tuple[SourceLine, ...]]:
        """Returns the caption just above, or else the last heading, and the line it is on."""
        if self._above:
            nearest = self._above[-1]
            # Only a line that stands alone and introduces nothing is better than a heading.
            stands_alone = nearest.after_blank and not nearest.words.endswith(":")
            beats_heading = stands_alone and not _FIELD.match(nearest.words)
            if _is_caption(nearest.words) and (beats_heading or not self._title):
                return _out_of_capitals(nearest.words.removesuffix(":")), (nearest.line,)
            farthest = self._above[0]
            if not self._title and _is_caption(farthest.words):
                return _out_of_capitals(farthest.words), (farthest.line,)
        return self._title, self._title_line


def _is_caption(words: str) -> bool:
    sentence = words.endswith((".", ",", ";")) or re.match(r"roll\b", words, re.I)
    return len(words) <= 60 and not sentence and not words[0].islower()


def _out_of_capitals(title: str) -> str:
    """Returns "Marks of the Fen" for "MARKS OF THE FEN". Words such as "NPC" stay as they are."""
    if not title.isupper():
        return title
    words: list[str] = []
    for word in title.split():
        if words and word.lower() in _SMALL_WORDS:
            words.append(word.lower())
        elif word.isascii() and not re.search("[AEIOUY]", word):
            words.append(word)
        else:
            words.append(word.title() if word[0] in "(\"'" else word.capitalize())
    return " ".join(words)


def _heading(line: SourceLine) -> str:
    return from_markdown(line.text.strip().strip("#"))


def _level(heading: SourceLine) -> int:
    return len(heading.text.split(maxsplit=1)[0])


def _numbered_level(section: _Lines) -> int:
    """Returns the level of the section's heading if it starts with a range, or else 0."""
    return _level(section[0]) if leading_range(_heading(section[0])) else 0


def _are_rows(sections: Sequence[_Lines]) -> bool:
    """Returns whether sections with numbered headings are a table's rows, and not chapters."""
    spans = []
    # Numbered chapters hold tables of their own. Rows do so seldom.
    holding_tables = 0
    for section in sections:
        if found := leading_range(_heading(section[0])):
            spans.append(found[0])
        row_like = [line for line in section if "|" in line.text or leading_range(line.text)]
        if len(row_like) > 1:
            holding_tables += 1
    in_order = sum(follows(*pair) for pair in pairwise(spans))
    return len(spans) > 2 and 2 * in_order >= len(spans) and 4 * holding_tables < len(spans)


def _section_as_row(section: _Lines) -> GridRow:
    found = leading_range(_heading(section[0]))
    assert found is not None
    span, _, name = found
    body = _prose(section[1:])
    text = ""
    for prose in body:
        text += "\n" if prose.bullet or prose.after_blank else " "
        text += prose.words
    words = f"{name}\n{text.strip()}".strip()
    return GridRow((str(span), words), (section[0], *(prose.line for prose in body)))


def _unquoted(line: SourceLine) -> str:
    """Returns the line's text without the marks of a Markdown quotation."""
    return re.sub(r"^(?:> ?)*>(?: |$)", "", line.text)


def _separator(line: SourceLine) -> str:
    """Returns the pipe or tab that separates the line's cells, or "" if there is neither."""
    text = _unquoted(line).strip()
    if "|" in text and _PIPE.search(text):
        return "|"
    is_table_border = re.fullmatch(r"\+?[-=]{3,}\+[-=+]*", text)
    if is_table_border:
        return "|"
    return "\t" if "\t" in text else ""


def _is_table(lines: _Lines, separator: str) -> bool:
    if separator == "|":
        return len(lines) > 1
    # Rows that start with their range are left for the reader that knows about wrapped lines.
    starts = [line.text.strip() for line in lines]
    listed = sum(bool(leading_range(text) or _BULLET.match(text)) for text in starts)
    return len(lines) > 2 and 2 * listed < len(lines)


def _separated(lines: _Lines, separator: str) -> Iterator[CellGrid]:
    """Yields the grids in lines whose cells are separated by pipes or tabs."""
    texts = [_unquoted(line).strip(" ") for line in lines]
    has_outer_pipes = 2 * sum(text.startswith("|") for text in texts) > len(texts)
    records: list[GridRow] = []
    headed = False
    for line, text in zip(lines, texts, strict=True):
        only_punctuation = _RULE.fullmatch(text)
        is_border = only_punctuation and ("---" in text or "===" in text)
        underlines_first_row = only_punctuation and text.strip("|: ") and len(records) == 1
        if underlines_first_row and not headed:
            records[0] = GridRow(records[0].cells, (*records[0].lines, line))
            headed = True
        elif not is_border:
            inner = text.strip().removeprefix("|") if has_outer_pipes else text
            cells = _PIPE.split(inner) if separator == "|" else text.split("\t")
            split_grids.check_width(len(cells) - 2, line.place)
            records.append(GridRow(tuple(from_markdown(cell) for cell in cells), (line,)))
    return split_grids.cut(records, GridShape.HEADED if headed else GridShape.CELLS)


def _prose(lines: _Lines) -> list[Prose]:
    """Returns the lines that have words, without their bullets and markup."""
    found = []
    blank = True
    for line in lines:
        text = _unquoted(line).rstrip()
        bare = text.lstrip()
        bullet = _BULLET.match(bare)
        content = bare[bullet.end() :] if bullet else bare
        cells = re.split(r"\t| {3,}", content)
        words = "\t".join(map(from_markdown, cells)).strip()
        if words and not (_RULE.fullmatch(bare) or _NOT_WORDS.fullmatch(bare)):
            indent = len(text[: len(text) - len(bare)].expandtabs(4))
            found.append(Prose(line, words, indent, bool(bullet), blank))
        blank = not words
    return found


def _lists(prose: Sequence[Prose]) -> Iterator[tuple[GridShape, list[list[Prose]]]]:
    """Yields each bulleted list or paragraph. An item is a line and those that continue it."""
    after_blanks = sum(line.after_blank for line in prose)
    double_spaced = len(prose) >= 4 and after_blanks > 0.8 * len(prose)
    shape = GridShape.LINES
    items: list[list[Prose]] = []
    for line in prose:
        if items and shape is GridShape.LIST:
            deeper = line.indent > items[0][0].indent + 1
            wrapped = not line.bullet and not line.after_blank and line.words[0].islower()
            if deeper or wrapped:
                items[-1].append(line)
                continue
        line_shape = GridShape.LIST if line.bullet else GridShape.LINES
        looks_like_item = line.bullet or (double_spaced and len(line.words) < 60)
        new_paragraph = line.after_blank and not looks_like_item
        if items and (line_shape is not shape or new_paragraph):
            yield shape, items
            items = []
        shape = line_shape
        items.append([line])
    if items:
        yield shape, items


def _list_grid(items: Sequence[Sequence[Prose]], shape: GridShape) -> CellGrid:
    """Returns a list as a grid: of two columns if its items end in ranges, or else of one."""
    records = list(map(_item, items))
    split_records = []
    spans = []
    for record in records:
        words, _, last_word = record.cells[0].rpartition(" ")
        roll = last_word.strip("()")
        split_records.append(GridRow((words.rstrip(" .:…"), roll), record.lines))
        if words and (span := read_range(roll)):
            spans.append(span)
    has_wide_range = any(span.low != span.high for span in spans)
    if has_wide_range and len(spans) >= len(records) - 1 and orderliness(spans) > 0.6:
        return CellGrid(records=split_records)
    return CellGrid(records=records, shape=shape)


def _item(lines: Sequence[Prose]) -> GridRow:
    words = ""
    for prose in lines:
        words += "\n" if prose.bullet else " "
        words += " ".join(prose.words.split())
    return GridRow((words.strip(),), tuple(prose.line for prose in lines))
