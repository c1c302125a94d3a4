"""The text that has been typed but not yet entered, gathered for the recovery file."""

from PySide6.QtWidgets import QApplication, QWidget

from chaos_sheet.storage.backups import TypedText
from chaos_sheet.ui.widgets.form_values import typed_in_form
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.unfinished_text import unfinished_text

_MAX_CHARACTERS = 500_000
"""The most characters kept from one field."""


def typed_text(window: QWidget, page_title: str) -> tuple[TypedText, ...]:
    """Returns the text not yet entered in the window's fields and in every open dialog's."""
    fields = [(page_title, name, text) for name, text in unfinished_text(window)]
    for dialog in QApplication.topLevelWidgets():
        if isinstance(dialog, BareDialog) and dialog.isVisible():
            fields += [(dialog.windowTitle(), name, text) for name, text in typed_in_form(dialog)]
    return tuple(
        TypedText(f"{place} › {name}", text[:_MAX_CHARACTERS]) for place, name, text in fields
    )
