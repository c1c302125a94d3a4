"""Gathering, for the recovery file, the text that has been typed but not yet entered."""

from PySide6.QtWidgets import QApplication, QWidget

from chaos_sheet.storage.backups import TypedText
from chaos_sheet.ui.widgets.form_values import typed_in_form
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.unfinished_text import unfinished_text

_MOST_KEPT = 500_000
"""Characters of one field."""


def typed_text(window: QWidget, on_show: str) -> tuple[TypedText, ...]:
    """Returns what stands in the window's fields and in every open dialog's."""
    fields = [(on_show, name, text) for name, text in unfinished_text(window)]
    for dialog in QApplication.topLevelWidgets():
        if isinstance(dialog, BareDialog) and dialog.isVisible():
            fields += [(dialog.windowTitle(), name, text) for name, text in typed_in_form(dialog)]
    return tuple(TypedText(f"{place} › {name}", text[:_MOST_KEPT]) for place, name, text in fields)
