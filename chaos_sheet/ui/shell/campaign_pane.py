"""The workspace's left-hand pane, with the campaign's name and its tree of subjects."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.campaign_tree import SUBJECT_ID, CampaignTreeModel
from chaos_sheet.ui.shell.arrange_commands import ArrangeCommands
from chaos_sheet.ui.shell.calendar_dialog import calendar_button
from chaos_sheet.ui.shell.campaign_tree_view import CampaignTreeView
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import button, column, row
from chaos_sheet.ui.widgets.date_field import DateField
from chaos_sheet.ui.widgets.fields import InPlaceEdit
from chaos_sheet.ui.wizard.wizard import open_wizard


class CampaignPane(QWidget):
    """A pane with the campaign's name, its tree, a button for each view, and the date."""

    selection_changed = Signal()
    view_chosen = Signal(str)

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self.name = InPlaceEdit("Campaign name", "Name this campaign", theme.font(1.6, True))
        self.day = DateField("Today", document.campaign.calendar, document.campaign.day)
        self.model = CampaignTreeModel(document, self)
        self.tree = CampaignTreeView(self.model)
        self.arrange = ArrangeCommands(self.tree, document)
        self._last_selected: str | None = None
        self.views: dict[str, QPushButton] = {}
        self._view_buttons = row(spacing=6)
        today = row(self.day, calendar_button(self, document), spacing=6)
        today.setStretch(0, 1)
        self._footer = column(self._view_buttons, today, margin=8, spacing=6)
        self.setLayout(column(column(self.name, margin=6), self.tree, self._footer, spacing=0))
        self.fit_text()
        self.name.typed.connect(document.rename)
        self.day.valueChanged.connect(self._move_date)
        self.tree.selectionModel().currentChanged.connect(self._follow_current)

    def fit_text(self) -> None:
        self.setMinimumWidth(scaled(190))

    def add_view_button(self, title: str) -> None:
        view_button = button(title, partial(self.view_chosen.emit, title))
        self.views[title] = view_button
        view_button.setCheckable(True)
        # Three titles do not fit side by side, so the first has a line to itself.
        if len(self.views) == 1:
            self._footer.insertWidget(0, view_button)
        else:
            self._view_buttons.addWidget(view_button)

    def show_view(self, shown: str) -> None:
        """Checks the button of the view with this title, and unchecks the others."""
        for title, view_button in self.views.items():
            view_button.setChecked(title == shown)

    def _move_date(self, day: int) -> None:
        open_wizard(self, self._document, "Change the date", self._document.date_command(day))
        # The date is as it was until the wizard, if one has opened, is finished.
        self._show_date()

    def _show_date(self) -> None:
        with QSignalBlocker(self.day):
            self.day.set_calendar(self._document.campaign.calendar)
            self.day.setValue(self._document.campaign.day)

    @property
    def selected(self) -> str | None:
        """The id of the subject highlighted in the tree, if it is still in the campaign.

        While a heading is highlighted, it is the subject who last was.
        """
        subject_id: str | None = self.tree.currentIndex().data(SUBJECT_ID)
        if self.tree.is_on_heading:
            subject_id = self._last_selected
        return subject_id if subject_id in self._document.campaign.subjects else None

    def select(self, id: str) -> None:
        """Refreshes the name and the date, and selects a subject or its nearest listed owner.

        If neither is in the tree the selection stays. If there is none, the first is selected.
        """
        self.name.show_text(self._document.campaign.name)
        self._show_date()
        if listed := self._document.campaign.nearest_listed(id):
            self.tree.setCurrentIndex(self.model.index_of(listed))
            # He may have been current already, and have moved under a heading that is closed.
            self.tree.expand(self.model.index_of(listed).parent())
        elif not self.model.index_of(self.selected or "").isValid():
            self.tree.setCurrentIndex(self.model.first_subject())

    def _follow_current(self, current: QModelIndex) -> None:
        if not self.tree.is_on_heading:
            self._last_selected = current.data(SUBJECT_ID)
            self.selection_changed.emit()
