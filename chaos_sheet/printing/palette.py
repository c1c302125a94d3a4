"""The colours on paper."""

from attrs import frozen
from PySide6.QtGui import QColor

from chaos_sheet.printing.fonts_and_colours import colours, readable

PAPER, INK, FAINT, LINE = (str(colours()["paper"][n]) for n in ("page", "ink", "faint", "line"))
_TINT = 0.08


@frozen
class Palette:
    """Saving ink means greys only, and rules in place of filled bands."""

    accent: str
    saving: bool

    @classmethod
    def of(cls, colour: str | None, saving: bool) -> "Palette":
        wanted = QColor(colour or colours()["light"]["accent"])
        return cls(INK if saving else readable(wanted, QColor(PAPER)).name(), saving)

    @property
    def band(self) -> str | None:
        return None if self.saving else self.accent

    @property
    def on_band(self) -> str:
        return INK if self.saving else PAPER

    @property
    def stripe(self) -> str | None:
        accent = QColor(self.accent)
        parts = (1 - _TINT * (1 - c) for c in (accent.redF(), accent.greenF(), accent.blueF()))
        return None if self.saving else QColor.fromRgbF(*parts).name()
