"""Writing a table as Markdown, as CSV or for Foundry VTT, and a catalogue's grid of cells."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from html import escape
from io import StringIO

from chaos_sheet.engine.dice import Dice, Pool
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.markup import normalise_whitespace
from chaos_sheet.exchange.table_import.split_grids import OWN_HEADER
from chaos_sheet.exchange.text_cells import marked_as_text

FLAG = "chaos-sheet"
"""The key under which a Foundry table keeps our notation for its dice, and a result its effects."""
Effects = Mapping[str, str]
"""What each row does, in words, by its id. Rows that do nothing are left out."""
_MARKUP = re.compile(r"[\\`*_\[\]<|~#]|&(?=#?\w+;)")


def to_markdown(table: Table, effects: Effects) -> str:
    body = [(str(row.roll), *_words(row, effects)) for row in table.entries]
    return grid_as_markdown(
        table.name, (table.text, table.credit), [_header(table, effects), *body]
    )


def to_csv(table: Table, effects: Effects) -> str:
    out = StringIO()
    writer = csv.writer(out)
    writer.writerow(_header(table, effects))
    for row in table.entries:
        writer.writerow((_csv_range(row.roll), *map(_csv_text, _words(row, effects))))
    return out.getvalue()


def to_foundry(table: Table, effects: Effects) -> str:
    """Returns the table as RollTable JSON, in the form that Foundry 12 to 14 all accept."""
    written = formula(table.dice)
    if written is None:
        raise UserError(f"{table.id}: Foundry has no dice with their own faces, like {table.dice}.")
    data = {
        "name": table.name or table.id,
        "description": _html("\n".join((table.text, table.credit))),
        "formula": written,
        "results": [_result(row, table.dice, effects.get(row.id, "")) for row in table.entries],
        "flags": {FLAG: {"dice": str(table.dice)}},
    }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def grid_as_markdown(title: str, about: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Returns a heading, a paragraph for each text `about` it, and the rows, header first."""
    header, *body = map(_markdown_row, rows)
    grid = "\n".join((header, "|" + "---|" * len(rows[0]), *body))
    paragraphs = [_markdown_text(text) for text in about if text]
    return "\n\n".join((f"# {_markdown_text(title)}", *paragraphs, grid)) + "\n"


def grid_as_csv(rows: Sequence[Sequence[str]]) -> str:
    """Returns the rows as CSV, in which a spreadsheet takes only whole numbers for numbers."""
    out = StringIO()
    writer = csv.writer(out)
    for row in rows:
        writer.writerow(cell if re.fullmatch(r"-?\d+", cell) else _csv_text(cell) for cell in row)
    return out.getvalue()


def formula(dice: Dice) -> str | None:
    """Returns the dice as a Foundry formula, or None if they have faces of their own.

    Each die is spelt out, since to Foundry a d66 has 66 sides.
    """
    for pool in dice.pools:
        if list(pool.faces) != list(range(1, len(pool.faces) + 1)):
            return None
    terms = [_term(pool) for pool in dice.pools]
    if dice.constant or not dice.pools:
        terms.append(f"{dice.constant:+d}")
    return "".join(terms).removeprefix("+")


def effects_html(effects: str) -> str:
    """Returns the paragraph that ends a Foundry result, and says what its row does."""
    return f"<p><em>{_html(effects)}</em></p>"


def _term(pool: Pool) -> str:
    """Returns one pool with its sign, such as "+4d6kh3" or "+1d6*10"."""
    sign = "-" if pool.times < 0 else "+"
    term = f"{sign}{pool.count}d{len(pool.faces)}"
    if pool.kept < pool.count:
        keep = "kh" if pool.highest else "kl"
        term += f"{keep}{pool.kept}"
    if abs(pool.times) != 1:
        term += f"*{abs(pool.times)}"
    return term


def _result(row: Row, dice: Dice, effects: str) -> dict[str, object]:
    """Returns a row as a Foundry result. An open range is closed at the dice's limit."""
    low = row.roll.low
    high = row.roll.high
    if low is None:
        low = dice.low if high is None else min(dice.low, high)
    if high is None:
        high = max(dice.high, low)
    text = f"<strong>{_html(row.name)}</strong>"
    if row.text:
        text += f": {_html(row.text)}"
    last_paragraph = effects_html(effects) if effects else ""
    result: dict[str, object] = {
        "type": "text",
        # Version 12 has only `text`, and later ones have the next two. Each ignores the others'.
        "text": text + last_paragraph,
        "name": normalise_whitespace(row.name),
        "description": _html(row.text) + last_paragraph,
        "range": [low, high],
        "weight": high - low + 1,
    }
    if effects:
        result["flags"] = {FLAG: {"effects": effects}}
    return result


def _header(table: Table, effects: Effects) -> tuple[str, ...]:
    headings = OWN_HEADER[1:] if effects else OWN_HEADER[1:-1]
    return (OWN_HEADER[0].format(table.dice), *headings)


def _words(row: Row, effects: Effects) -> tuple[str, ...]:
    """Returns the cells that follow a row's range."""
    if effects:
        return row.name, row.text, effects.get(row.id, "")
    return row.name, row.text


def _markdown_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_markdown_text, cells))} |"


def _markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", normalise_whitespace(text)).replace("\n", "<br>")


def _html(text: str) -> str:
    # Foundry would take brackets for an inline roll or a link.
    return (
        escape(normalise_whitespace(text), quote=False).replace("[", "&#91;").replace("\n", "<br>")
    )


def _csv_range(span: Span) -> str:
    """Returns the range in a form that a spreadsheet will not take for a date or a formula."""
    closed = span.low is not None and span.high is not None and span.low != span.high
    written = f"{span.low} to {span.high}" if closed else str(span)
    return f"'{written}" if written.startswith("-") else written


def _csv_text(text: str) -> str:
    return marked_as_text(normalise_whitespace(text))
