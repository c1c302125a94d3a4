"""Which of a character's rules the fight rules count, and which they leave to the GM."""

from chaos_sheet.domain.wfrp.attacks import strikes
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.enums import Blows, Kind, Tag
from chaos_sheet.domain.wfrp.state import CharacterState, Holding


def combat_rules(state: CharacterState) -> list[Holding]:
    """Returns what he holds that does more in a fight than change his figures."""
    body = Body(state)
    return [
        holding
        for holding in state.holdings.values()
        if _is_combat_rule(holding) and body.can_use(holding)
    ]


def uncounted(state: CharacterState) -> list[str]:
    """Returns the names of his combat rules that a fight does not apply by itself."""
    names = []
    for holding in combat_rules(state):
        if not holding.tagged(Tag.COUNTED):
            root = state.root(holding)
            is_detail = holding.kind is Kind.DETAIL and root is not holding
            names.append(f"{root.name} ({holding.name})" if is_detail else holding.name)
    for strike in strikes(state):
        source = state.holdings.get(strike.holding or 0)
        is_unused = strike.blows is Blows.SPECIAL and not strike.attack.uses
        if is_unused and source and not _is_combat_rule(source):
            names.append(strike.name)
    return list(dict.fromkeys(names))


def _is_combat_rule(holding: Holding) -> bool:
    if not holding.text or holding.tagged(Tag.PLAIN) or holding.tagged(Tag.PEACEFUL):
        return False
    if holding.kind is Kind.INJURY:
        return False
    if holding.kind is Kind.SKILL:
        return holding.rule is None or holding.tagged(Tag.COMBAT)
    is_a_figure = holding.kind in (Kind.DETAIL, Kind.MAGIC_LEVEL, Kind.PETTY_MAGIC)
    return holding.rule is not None or not is_a_figure
