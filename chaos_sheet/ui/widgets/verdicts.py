"""Telling the GM how things stand: a chance, or the rules that he is breaking."""

import re
from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtWidgets import QLabel

from chaos_sheet.ui.models.base import tooltip

_MOST_FAULTS = 4


def percent(chance: Fraction | float, places: int = 1) -> str:
    """It never rounds a doubt into a certainty."""
    least = 10.0**-places
    share = round(100 * float(chance), 9)
    if share in (0, 100):
        return f"{share:.0f}%"
    sign = "<" if share < least / 2 else ">" if share >= 100 - least / 2 else ""
    return f"{sign}{min(max(share, least), 100 - least):.{places}f}%"


def fine_percent(chance: Fraction) -> str:
    """For a table's rows: as many places as it takes to tell a rare one, and no noughts."""
    doubt = min(chance, 1 - chance)
    written = percent(chance, 1 if doubt >= 0.1 else 2 if doubt >= 0.01 else 3)
    return re.sub(r"(\.\d*[1-9])0+%|\.0+%", r"\1%", written)


def show_faults(shown: QLabel, faults: Sequence[str], otherwise: str = "") -> None:
    more = [f"And {len(faults) - _MOST_FAULTS} more."] * (len(faults) > _MOST_FAULTS)
    shown.setText("  ".join([*faults[:_MOST_FAULTS], *more]) or otherwise)
    shown.setToolTip(tooltip("\n".join(faults)) or "")
    shown.setObjectName("warning" if faults else "faint")
    shown.style().polish(shown)
