"""A model's profile and rules, as the builder shows them."""

from itertools import chain

from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.engine.tables import Source
from chaos_sheet.ui.games.warbands.pick_list import starred
from chaos_sheet.ui.models.rich_items import RichItem, figures_line, rule_lines
from chaos_sheet.ui.widgets.figure_table import FigureTable


def show_profile(table: FigureTable, model: Model, true_wounds: bool) -> None:
    """Shows the model's characteristics and saves in one line."""
    figures = (*roster.figures(model, true_wounds), *roster.save_figures(model))
    table.show_figures((*roster.LABELS, "Sv", "Wd"), [figures], None)


def rule_items(model: Model, true_wounds: bool) -> list[RichItem]:
    """Returns the whole text of the model's kit, gifts and rules, and its mount's profile."""
    entries = (*model.gear, *model.rules, *model.boons)
    stand_ins = {entry.name for entry in entries if entry.source is Source.HOUSE and entry.text}
    items = []
    for rule in chain.from_iterable(roster.rules_by_heading(model).values()):
        name = starred(rule.name, rule.name in stand_ins)
        items.append(RichItem(rule_lines(Rule(name, rule.text))))
    if model.riding:
        figures = roster.figures(model, true_wounds, mount=True)
        named_figures = zip(roster.LABELS, (figure.value for figure in figures), strict=True)
        heading = rule_lines(Rule(f"{roster.carried(model).capitalize()}: {model.riding.name}"))
        items.append(RichItem((*heading, figures_line(named_figures))))
    return items
