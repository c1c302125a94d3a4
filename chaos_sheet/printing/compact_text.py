"""A sheet as compact text for cards: a paragraph for each section, led by its title."""

from collections.abc import Iterator
from enum import IntEnum, auto

from chaos_sheet.domain.sheets import blocks as blocks


class TextRole(IntEnum):
    """What a phrase is, which decides its style."""

    TITLE = auto()
    NAME = auto()
    ASIDE = auto()
    BODY = auto()


Words = tuple[str, TextRole]


def section_paragraphs(sheet: blocks.Sheet) -> Iterator[list[Words]]:
    """Yields the phrases of each section that has any text."""
    for section in sheet.sections:
        title, _, subtitle = section.title.partition(": ")
        opening: list[Words] = []
        if title:
            opening.append((f"{title.upper()}  ", TextRole.TITLE))
        if subtitle:
            opening.append((f"{subtitle}. ", TextRole.BODY))
        phrases: list[Words] = []
        for block in section.blocks:
            if not is_drawn(section, block):
                phrases += _phrases(block)
        if phrases:
            yield [*opening, *phrases, (" ", TextRole.BODY)]


def is_drawn(section: blocks.Section, block: blocks.Block) -> bool:
    """Returns whether a card draws the block as boxes or a table, and not as text."""
    if isinstance(block, blocks.StatLine):
        return section.wide
    return isinstance(block, blocks.TickBoxes)


def _phrases(block: blocks.Block) -> Iterator[Words]:
    match block:
        case blocks.StatLine():
            pairs = zip(block.labels, block.figures, strict=True)
            text = ", ".join(f"{label} {figure.value}" for label, figure in pairs)
            yield f"{text}. ", TextRole.BODY
        case blocks.Grid():
            for name, *figures in block.rows:
                yield f"{name.value} ", TextRole.NAME
                # A short heading is a characteristic, whose figure means nothing without it.
                values = [
                    f"{title} {figure.value}" if len(title) <= 2 else figure.value
                    for title, figure in zip(block.columns[1:], figures, strict=True)
                    if figure.value
                ]
                text = ", ".join(values).removesuffix(".")
                yield f"{text}. ", TextRole.BODY
        case blocks.RuleList():
            for rule in block.rules:
                yield from _rule(rule, TextRole.NAME)
        case blocks.NameList():
            yield f"{', '.join(rule.name for rule in block.rules)}. ", TextRole.BODY
        case blocks.Diagram():
            yield f"{block.caption} ", TextRole.ASIDE
        case blocks.Paragraph():
            yield f"{block.text} ", TextRole.ASIDE


def _rule(rule: blocks.Rule, name_role: TextRole) -> Iterator[Words]:
    if rule.roll:
        yield f"{rule.roll} ", TextRole.TITLE
    if rule.plain or not rule.text:
        yield f"{rule.name}. ", name_role
    else:
        yield f"{rule.name}: ", name_role
        yield f"{rule.text} ", TextRole.BODY
    for detail in rule.details:
        yield from _rule(detail, TextRole.ASIDE)
