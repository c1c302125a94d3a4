"""Text for the GM about chances, and about the rules that he is breaking."""

import re
from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtWidgets import QLabel

from chaos_sheet.ui.models.base import tooltip

_MAX_FAULTS_SHOWN = 4


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Returns a chance as a percentage. Only a certainty is ever written as 0% or 100%."""
    smallest = 10.0**-places
    percentage = round(100 * float(chance), 9)
    if percentage in (0, 100):
        return f"{percentage:.0f}%"
    if percentage < smallest / 2:
        sign = "<"
    elif percentage >= 100 - smallest / 2:
        sign = ">"
    else:
        sign = ""
    clamped = min(max(percentage, smallest), 100 - smallest)
    return f"{sign}{clamped:.{places}f}%"


def fine_percent(chance: Fraction) -> str:
    """Returns a percentage with more places the nearer it is to 0 or 100, and no trailing zeros."""
    distance_from_certain = min(chance, 1 - chance)
    if distance_from_certain >= 0.1:
        places = 1
    elif distance_from_certain >= 0.01:
        places = 2
    else:
        places = 3
    # "2.50%" becomes "2.5%", and "2.00%" becomes "2%".
    return re.sub(r"(\.\d*[1-9])0+%|\.0+%", r"\1%", percent(chance, places))


def show_faults(label: QLabel, faults: Sequence[str], otherwise: str = "") -> None:
    """Shows the first few faults as a warning, or `otherwise` if there are none."""
    sentences = list(faults[:_MAX_FAULTS_SHOWN])
    if len(faults) > _MAX_FAULTS_SHOWN:
        sentences.append(f"And {len(faults) - _MAX_FAULTS_SHOWN} more.")
    label.setText(" ".join(sentences) or otherwise)
    label.setToolTip(tooltip("\n".join(faults)) or "")
    label.setObjectName("warning" if faults else "faint")
    label.style().polish(label)
