"""Sheets as Markdown notes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from urllib.parse import quote

from attrs import evolve

from chaos_sheet.domain.sheets import blocks
from chaos_sheet.domain.sheets.notes import LineKind, NoteLine, Span, note_lines

# With what Obsidian adds: $maths$, ==highlights==, %%comments%% and ^anchors.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$^]|&(?=#?\w+;)|=(?==)|%(?=%)|^[-+=]")
_BESIDE_A_LINK = re.compile(r"!$|^\(")
"""What would make a picture or an address of a link beside it."""
_ESCAPE = r"\\\g<0>"
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")

FileOf = Callable[[str], str | None]
"""Returns the file that the name in a note's link leads to, if any."""


def markdown(
    sheet: blocks.Sheet,
    links: Mapping[str, str] = {},
    picture: str = "",
    file_of: FileOf | None = None,
) -> str:
    """Returns the sheet as a note. `links` gives the file of each subject that has its own.

    Without `file_of`, a link in the GM's notes stays `[[Name]]`, and tells nothing of its target.
    """
    parts = [f"# {_escaped(sheet.title)}"]
    if picture:
        parts.append(f"![]({quote(picture)})")
    if sheet.subtitle.strip():
        parts.append(f"*{_escaped(sheet.subtitle)}*")
    if sheet.standing:
        parts.append(_escaped(" · ".join(sheet.standing)))
    for section in sheet.sections:
        body: list[str] = []
        for block in section.blocks:
            body += [part for part in _parts(block, links, file_of) if part]
        if section.title and body:
            parts.append(f"## {_escaped(section.title)}")
        parts += body
    return "\n\n".join(parts) + "\n"


def _parts(block: blocks.Block, links: Mapping[str, str], file_of: FileOf | None) -> Iterator[str]:
    match block:
        case blocks.StatLine():
            yield _table(block.labels, [block.figures])
        case blocks.Grid():
            yield _table(block.columns, block.rows)
        case blocks.RuleList():
            yield "\n".join(line for rule in block.rules for line in _rule(rule, links))
        case blocks.NameList():
            yield _escaped(", ".join(rule.name for rule in block.rules))
        case blocks.Paragraph():
            yield _escaped(block.text)
        case blocks.Note():
            yield _note(block.text, file_of, top_level=3)
        case blocks.Diagram():
            yield _escaped(block.caption)
        case blocks.Roster():
            for member in block.members:
                yield from _member(member, block.labels, file_of)
        case blocks.TickBoxes():
            # The stat line has the wounds already, and a box in a note cannot be ticked by pencil.
            pass


def _member(member: blocks.Member, labels: Sequence[str], file_of: FileOf | None) -> Iterator[str]:
    yield f"### {_escaped(member.name)}"
    yield _table(labels, [member.figures])
    lines = tuple(line for line in member.lines if not any(fact.note for fact in line))
    yield "\n".join(f"- {_escaped(line)}" for line in evolve(member, lines=lines).digest)
    for fact in chain.from_iterable(member.lines):
        if fact.note:
            yield f"#### {_escaped(fact.name)}"
            yield _note(fact.note, file_of, top_level=5)


def _note(text: str, file_of: FileOf | None, top_level: int) -> str:
    """Returns a note as Markdown that any reader takes alike, with headings from `top_level`."""
    note = ""
    previous: NoteLine | None = None
    deepest = 0
    for line in note_lines(text):
        if not line.words:
            previous = None
            continue
        words = _emphasised(line.spans, file_of).strip()
        if line.kind is LineKind.HEADING:
            words = f"{'#' * min(top_level + line.depth, 6)} {words}"
        if line.marker:
            # Indented more than one step beyond the item above, it would be read as code.
            depth = min(line.depth, deepest)
            marker = "-" if line.kind is LineKind.BULLET else line.marker
            words = f"{'    ' * depth}{marker} {words}"
            deepest = depth + 1
        else:
            deepest = 0
        note += _line_break(previous, line) + words
        previous = line
    return note.lstrip("\n")


def _line_break(previous: NoteLine | None, line: NoteLine) -> str:
    if previous and previous.marker and line.marker:
        return "\n"
    if previous and previous.kind is line.kind is LineKind.TEXT:
        return "  \n"
    return "\n\n"


def _emphasised(spans: Iterable[Span], file_of: FileOf | None) -> str:
    text = ""
    for is_bold, bold_run in groupby(spans, lambda span: span.bold):
        run_text = ""
        for is_italic, run in groupby(bold_run, lambda span: span.italic):
            words = "".join(_span(span, file_of) for span in run)
            run_text += _between("*", words) if is_italic else words
        text += _between("**", run_text) if is_bold else run_text
    return text


def _between(mark: str, text: str) -> str:
    """Returns the text between two marks, which only count if no space lies just inside them."""
    words = text.strip()
    return text.replace(words, f"{mark}{words}{mark}", 1) if words else text


def _span(span: Span, file_of: FileOf | None) -> str:
    words = _escaped(span.words)
    if not span.is_link:
        before = " " if span.text[0].isspace() else ""
        after = " " if words and span.text[-1].isspace() else ""
        return f"{before}{_BESIDE_A_LINK.sub(_ESCAPE, words)}{after}"
    if file_of is None:
        return f"[[{words}]]"
    file = file_of(span.text)
    return f"[{words}]({quote(file)})" if file else words


def _rule(rule: blocks.Rule, links: Mapping[str, str], indent: str = "") -> Iterator[str]:
    name = _escaped(f"{rule.roll} {rule.name}")
    text = _escaped(rule.text)
    if rule.leads_to in links:
        file = quote(links[rule.leads_to])
        if rule.name_is_link:
            name = f"[{name}]({file})"
        else:
            text = f"[{text}]({file})"
    yield f"{indent}- **{name}:** {text}" if text else f"{indent}- **{name}**"
    for detail in rule.details:
        yield from _rule(detail, links, f"{indent}  ")


def _table(columns: Sequence[str], rows: Iterable[Sequence[blocks.Figure]]) -> str:
    lines = [_table_row(columns), "|" + "---|" * len(columns)]
    for row in rows:
        lines.append(_table_row([figure.value for figure in row]))
    return "\n".join(lines)


def _table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    """Returns the text on one line, with whatever Markdown would interpret escaped."""
    text = " ".join(text.split())
    text = _MARKUP.sub(_ESCAPE, text)
    return _LIST_NUMBER.sub(r"\1\\\2", text)
