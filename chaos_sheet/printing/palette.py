"""The colours on paper."""

from attrs import frozen
from PySide6.QtGui import QColor

from chaos_sheet.printing.fonts_and_colours import colours, readable

PAPER = str(colours()["paper"]["page"])
INK = str(colours()["paper"]["ink"])
FAINT = str(colours()["paper"]["faint"])
LINE = str(colours()["paper"]["line"])
RED = str(colours()["dice"]["printed_red"])
_TINT = 0.08


@frozen
class Palette:
    """The colours of one sheet. `saving` ink means greys only, and outlines for fills."""

    accent: str
    saving: bool

    @classmethod
    def of(cls, colour: str | None, saving: bool) -> "Palette":
        """Returns the palette for a sheet's colour, darkened if need be to read on paper."""
        if saving:
            return cls(INK, saving)
        wanted = QColor(colour or colours()["light"]["accent"])
        return cls(readable(wanted, QColor(PAPER)).name(), saving)

    @property
    def band(self) -> str | None:
        """The fill behind a stat line's labels, if any."""
        return None if self.saving else self.accent

    @property
    def on_band(self) -> str:
        """The colour of text on the band."""
        return INK if self.saving else PAPER

    @property
    def stripe(self) -> str | None:
        """A pale tint of the accent for shading, if any."""
        if self.saving:
            return None
        accent = QColor(self.accent)
        channels = (accent.redF(), accent.greenF(), accent.blueF())
        tinted = [1 - _TINT * (1 - channel) for channel in channels]
        return QColor.fromRgbF(*tinted).name()
