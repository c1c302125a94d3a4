"""Sheets as Markdown notes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from chaos_sheet.domain.sheets import blocks as blocks

# With what Obsidian adds: $maths$, ==highlights==, %%comments%% and ^anchors.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$^]|&(?=#?\w+;)|=(?==)|%(?=%)|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def markdown(sheet: blocks.Sheet, links: Mapping[str, str] = {}, picture: str = "") -> str:
    """`links` gives the file of each subject that has a note of its own."""
    parts = [f"# {_text(sheet.title)}"]
    parts += [f"![]({quote(picture)})"] * bool(picture)
    parts += [f"*{_text(sheet.subtitle)}*"] * bool(sheet.subtitle.strip())
    parts += [_text(" · ".join(sheet.standing))] * bool(sheet.standing)
    for section in sheet.sections:
        body = [part for block in section.blocks for part in _parts(block, links) if part]
        parts += [f"## {_text(section.title)}"] * bool(section.title and body) + body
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
            yield _text(", ".join(rule.name for rule in block.rules))
        case blocks.Paragraph():
            yield _text(block.text)
        case blocks.Diagram():
            yield _text(block.caption)
        case blocks.Roster():
            for member in block.members:
                yield f"### {_text(member.name)}"
                yield _table(block.labels, [member.figures])
                yield "\n".join(f"- {_text(line)}" for line in member.digest)
        case blocks.TickBoxes():
            # The stat line has the wounds already, and a box in a note cannot be ticked by pencil.
            pass


def _rule(rule: blocks.Rule, links: Mapping[str, str], indent: str = "") -> Iterator[str]:
    name = _text(f"{rule.roll} {rule.name}")
    text = _text(rule.text)
    if rule.leads_to in links:
        text = f"[{text}]({quote(links[rule.leads_to])})"
    yield f"{indent}- **{name}:** {text}" if text else f"{indent}- **{name}**"
    for detail in rule.details:
        yield from _rule(detail, links, f"{indent}  ")


def _table(columns: Sequence[str], rows: Iterable[Sequence[blocks.Figure]]) -> str:
    cells = (columns, *([figure.value for figure in row] for row in rows))
    head, *body = (f"| {' | '.join(map(_text, row))} |" for row in cells)
    return "\n".join((head, "|" + "---|" * len(columns), *body))


def _text(words: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(words.split())))
