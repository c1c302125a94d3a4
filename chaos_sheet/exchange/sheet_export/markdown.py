"""Sheets as Markdown notes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from chaos_sheet.domain.sheets import blocks as blocks

# With what Obsidian adds: $maths$, ==highlights==, %%comments%% and ^anchors.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$^]|&(?=#?\w+;)|=(?==)|%(?=%)|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def markdown(sheet: blocks.Sheet, links: Mapping[str, str] = {}, picture: str = "") -> str:
    """Returns the sheet as a note. `links` gives the file of each subject that has its own."""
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
            body += [part for part in _parts(block, links) if part]
        if section.title and body:
            parts.append(f"## {_escaped(section.title)}")
        parts += body
    return "\n\n".join(parts) + "\n"


def _parts(block: blocks.Block, links: Mapping[str, str]) -> Iterator[str]:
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
        case blocks.Diagram():
            yield _escaped(block.caption)
        case blocks.Roster():
            for member in block.members:
                yield f"### {_escaped(member.name)}"
                yield _table(block.labels, [member.figures])
                yield "\n".join(f"- {_escaped(line)}" for line in member.digest)
        case blocks.TickBoxes():
            # The stat line has the wounds already, and a box in a note cannot be ticked by pencil.
            pass


def _rule(rule: blocks.Rule, links: Mapping[str, str], indent: str = "") -> Iterator[str]:
    name = _escaped(f"{rule.roll} {rule.name}")
    text = _escaped(rule.text)
    if rule.leads_to in links:
        text = f"[{text}]({quote(links[rule.leads_to])})"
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
    text = _MARKUP.sub(r"\\\g<0>", text)
    return _LIST_NUMBER.sub(r"\1\\\2", text)
