"""The print and the measures that all parts of a card share."""

from collections.abc import Iterable, Mapping
from functools import cache

from attrs import frozen

from chaos_sheet.printing.compact_text import TextRole, Words
from chaos_sheet.printing.palette import FAINT
from chaos_sheet.printing.text_layout import Phrase, Style

LEAST_POINTS = 7.2
"""The smallest print. Fonts are a whole number of dots high, so 7 would come out as 6.96."""
_LEADING = 1.2
SMALL_PRINT = Style(LEAST_POINTS, FAINT, leading=_LEADING)
LABEL = Style(LEAST_POINTS, FAINT, bold=True, leading=_LEADING)
SUBTITLE = Style(LEAST_POINTS, italic=True, leading=_LEADING)
INDENT = 24
BOX = 24


@frozen
class CardStyles:
    """The style of each kind of phrase, in one size of print."""

    by_role: Mapping[TextRole, Style]

    def phrases(self, words: Iterable[Words]) -> list[Phrase]:
        return [(text, self.by_role[role]) for text, role in words]


@cache
def card_styles(points: float, accent: str) -> CardStyles:
    """Returns the styles for a size of print. Titles stay small, to leave room beside them."""
    title_points = max(LEAST_POINTS, 0.84 * points)
    return CardStyles(
        {
            TextRole.TITLE: Style(title_points, accent, bold=True, leading=_LEADING),
            TextRole.NAME: Style(points, bold=True, leading=_LEADING),
            TextRole.ASIDE: Style(points, italic=True, leading=_LEADING),
            TextRole.BODY: Style(points, leading=_LEADING),
        }
    )
