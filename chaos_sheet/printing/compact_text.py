"""A sheet as tight prose: a paragraph for each section, with its title run in."""

from collections.abc import Iterator
from enum import IntEnum

from chaos_sheet.domain.sheets import blocks as blocks

Voice = IntEnum("Voice", ("TITLE", "NAME", "ASIDE", "BODY"))
Words = tuple[str, Voice]


def run_in(sheet: blocks.Sheet) -> Iterator[list[Words]]:
    for section in sheet.sections:
        title, _, more = section.title.partition(": ")
        opening: list[Words] = [(f"{title.upper()}  ", Voice.TITLE)] if title else []
        opening += [(f"{more}. ", Voice.BODY)] if more else []
        told = (block for block in section.blocks if not is_drawn(section, block))
        if phrases := [phrase for block in told for phrase in _phrases(block)]:
            yield [*opening, *phrases, (" ", Voice.BODY)]


def is_drawn(section: blocks.Section, block: blocks.Block) -> bool:
    return isinstance(block, blocks.TickBoxes) or (
        isinstance(block, blocks.StatLine) and section.wide
    )


def _phrases(block: blocks.Block) -> Iterator[Words]:
    match block:
        case blocks.StatLine():
            pairs = zip(block.labels, block.figures, strict=True)
            yield (
                ", ".join(f"{label} {figure.value}" for label, figure in pairs) + ". ",
                Voice.BODY,
            )
        case blocks.Grid():
            for name, *figures in block.rows:
                yield f"{name.value} ", Voice.NAME
                # A short heading is a characteristic, whose figure means nothing without it.
                told = (
                    f"{title} {f.value}" if len(title) <= 2 else f.value
                    for title, f in zip(block.columns[1:], figures, strict=True)
                    if f.value
                )
                yield f"{', '.join(told).removesuffix('.')}. ", Voice.BODY
        case blocks.RuleList():
            for rule in block.rules:
                yield from _rule(rule, Voice.NAME)
        case blocks.NameList():
            yield f"{', '.join(rule.name for rule in block.rules)}. ", Voice.BODY
        case blocks.Diagram():
            yield f"{block.caption} ", Voice.ASIDE
        case blocks.Paragraph():
            yield f"{block.text} ", Voice.ASIDE


def _rule(rule: blocks.Rule, name: Voice) -> Iterator[Words]:
    if rule.roll:
        yield f"{rule.roll} ", Voice.TITLE
    if rule.plain or not rule.text:
        yield f"{rule.name}. ", name
    else:
        yield from ((f"{rule.name}: ", name), (f"{rule.text} ", Voice.BODY))
    for detail in rule.details:
        yield from _rule(detail, Voice.ASIDE)
