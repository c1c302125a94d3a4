"""The text of a row that is held more than once, but measured only the first time."""

from chaos_sheet.domain.games.champions.effects import Measure
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.wfrp.state import Holding


def text_of(state: ChampionState, holding: Holding) -> str:
    """Returns a holding's text. A repeat that rolled no figures has those of the first."""
    if holding.rule is None or holding.has_own_text:
        return holding.text
    if not any(isinstance(effect, Measure) and effect.in_text for effect in holding.rule.effects):
        return holding.text
    held = state.holdings_of(holding.rule.ref)
    return held[0].text if held else holding.text
