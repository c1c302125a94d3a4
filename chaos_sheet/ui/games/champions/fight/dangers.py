"""What a chance of winning does not show, as the items of a list."""

from chaos_sheet.domain.games.champions.fights.threat import Matchup
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line


def danger_items(matchup: Matchup) -> list[RichItem]:
    """Returns an item for each danger, and one for the rules that are not counted."""
    items = [RichItem((line(danger, TextStyle.BODY),)) for danger in matchup.dangers()]
    if uncounted := matchup.uncounted():
        items.append(RichItem((line(f"Not counted: {', '.join(uncounted)}.", TextStyle.FAINT),)))
    return items
