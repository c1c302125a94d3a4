"""A list of rules as a card has it: what a fight needs first, and no details of mere looks."""

from collections.abc import Sequence

from attrs import evolve

from chaos_sheet.domain.games.champions.sheets import lists
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.sheets.blocks import Rule, RuleList, Section
from chaos_sheet.domain.wfrp.enums import Tag
from chaos_sheet.domain.wfrp.state import Holding


def for_a_card(state: ChampionState, section: Section | None) -> Section | None:
    """Returns the section with each of its lists of rules fitted to a card."""
    if section is None:
        return None
    blocks = tuple(
        evolve(block, rules=_fitted(state, block.rules)) if isinstance(block, RuleList) else block
        for block in section.blocks
    )
    return evolve(section, blocks=blocks)


def _fitted(state: ChampionState, rules: Sequence[Rule]) -> tuple[Rule, ...]:
    in_order = sorted(rules, key=lambda rule: _is_peaceful(state, rule))
    return tuple(_without_looks(state, rule) for rule in in_order)


def _is_peaceful(state: ChampionState, rule: Rule) -> bool:
    """Returns whether neither a rule nor any of its details needs reading in a fight."""
    holdings = [*(state.holdings[key] for key in rule.keys), *_details(state, rule)]
    return bool(holdings) and all(
        holding.tagged(Tag.PEACEFUL) or holding.tagged(Tag.PLAIN) for holding in holdings
    )


def _without_looks(state: ChampionState, rule: Rule) -> Rule:
    details = _details(state, rule)
    if details and all(lists.is_only_looks(state, detail) for detail in details):
        return evolve(rule, details=())
    return rule


def _details(state: ChampionState, rule: Rule) -> list[Holding]:
    return [detail for key in rule.keys for detail in lists.details_of(state, state.holdings[key])]
