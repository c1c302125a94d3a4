"""The date field, and choosing a calendar."""

import pytest
from PySide6.QtCore import Qt

from chaos_sheet.domain.dates import Calendar
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.ui.shell.calendar_dialog import CalendarDialog
from chaos_sheet.ui.widgets.date_field import DateField
from tests.ui.audit import faults


@pytest.fixture
def field(qtbot):
    field = DateField("Today", Calendar(2512), 2)
    qtbot.addWidget(field)
    field.show()
    return field


@pytest.mark.parametrize(
    ("typed", "shown", "days"),
    [
        ("12 pflug", "12 Pflugzeit 2512", [79]),
        ("401", "Hexenstag 2513", [401]),
        ("+7", "8 Nachexen 2512", [9]),
        ("40 Pflugzeit", "1 Nachexen 2512", []),
        ("1 Pflugzeit 2400", "1 Nachexen 2512", []),
    ],
)
def test_the_field_takes_a_date_a_number_or_a_sum(qtbot, field, typed, shown, days):
    emitted = []
    field.valueChanged.connect(emitted.append)
    field.selectAll()
    qtbot.keyClicks(field, typed)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert (field.text(), sorted(set(emitted))) == (shown, days)


def test_the_field_steps_and_changes_calendar(qtbot, field):
    qtbot.keyClick(field, Qt.Key.Key_Down)
    assert field.text() == "Hexenstag 2512"
    field.set_calendar(Calendar())
    assert field.text() == "Day 1"


def test_a_new_campaign_is_imperial_until_the_gm_switches(app, tmp_path):
    app.start()
    assert app.document.campaign.calendar == Calendar(2512)
    dialog = CalendarDialog(app.window, app.document)
    dialog.open()
    assert not list(faults(dialog))
    dialog.kind.setCurrentText("Plain numbers")
    dialog.year_length.setValue(365)
    app.click(dialog.ok)
    app.document.save(tmp_path / "c.toml")
    assert CampaignFile(tmp_path / "c.toml").load().calendar == Calendar(year_length=365)
    app.document.undo_stack.undo()
    assert app.document.campaign.calendar == Calendar(2512)
