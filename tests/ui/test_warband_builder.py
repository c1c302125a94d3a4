import pytest
from PySide6.QtCore import Qt

from tests.ui.audit import faults

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def builder(app):
    app.start().window.plugins["warbands"].new.trigger()
    app.activate(app.dialog)
    return app.dialog


def texts(view):
    return [item.plain for item in view.items.rows]


def highlight(view, start):
    row = next(row for row, text in enumerate(texts(view)) if text.startswith(start))
    view.setCurrentIndex(view.items.index(row, 0))
    view.setFocus()


def hire(app, *names):
    for name in names:
        highlight(app.dialog.units.list, name)
        app.click(app.dialog.units.add)


def toggle(app, page, name):
    app.dialog.form.tabs.setCurrentWidget(page)
    highlight(page.list, name)
    app.press(Key.Key_Space)


def sizes(builder):
    return [len(group) for group in builder.roster.groups]


def test_a_unit_is_read_before_it_is_bought_and_an_illegal_one_needs_add_anyway(app, builder):
    units = builder.units
    highlight(units.list, "Chaos Knight")
    assert [figure.value for figure in units.profile.figures.rows[0][:3]] == ["4", "5", "3"]
    assert any(text.startswith("Fear*: Foes in contact") for text in texts(units.rules))
    highlight(units.list, "Chaos Chariot")
    assert not units.add.isEnabled()
    highlight(units.list, "Chaos Spawn")
    assert "At most 25% may go on Rare" in units.list.currentIndex().data()
    units.list.activated.emit(units.list.currentIndex())
    assert (sizes(builder), units.add.text()) == ([], "&Add anyway")
    app.click(units.add)
    assert (sizes(builder), builder.ok.text()) == ([1], "Found it anyway")


def test_ten_hounds_are_one_row_and_some_of_them_can_be_changed(app, builder):
    hire(app, "Chaos Marauder", "Chaos Warhound")
    builder.quantity.setFocus()
    builder.quantity.selectAll()
    app.enter("10")
    assert texts(builder.list)[1] == "10 Chaos Warhounds  Follower · 60 points, 6 each"
    toggle(app, builder.form.wargear, "Scaly Hide")
    assert (sizes(builder), builder.roster.cost) == ([1, 10], 76)
    builder.scope.setValue(3)
    toggle(app, builder.form.wargear, "Scaly Hide")
    assert (sizes(builder), builder.roster.cost) == ([1, 3, 7], 73)
    app.type("Fang", into=builder.form.name)
    assert sizes(builder) == [1, 1, 2, 7]
    assert list(faults(builder)) == []
    highlight(builder.list, "7 Chaos Warhounds")
    app.press(Key.Key_Delete)
    app.click(builder.ok)
    assert [model.title for model in app.champion.band.followers] == [
        "Fang",
        "Chaos Warhound",
        "Chaos Warhound",
    ]


def test_undo_takes_back_a_roll_a_typed_name_and_a_hire(app, builder):
    hire(app, "Chaos Warrior")
    app.type("Ulf", into=builder.form.name)
    named = builder.roster
    app.click(builder.roll)
    builder.form.name.setFocus()
    app.press(Key.Key_Z, CONTROL)
    assert (builder.roster, builder.form.name.text()) == (named, "Ulf")
    app.press(Key.Key_Z, CONTROL)
    assert (sizes(builder), builder.form.name.text()) == ([1], "")
    builder.undo.trigger()
    assert not (builder.is_changed or builder.undo.isEnabled() or builder.remove.isEnabled())
    builder.redo.trigger()
    assert sizes(builder) == [1]


def test_picks_give_their_whole_text_their_reason_and_their_source(app, builder):
    form = builder.form
    hire(app, "Chaos Marauder")
    assert "a gift for the Champion; 20 points of magic items" in builder.reminder.text()
    toggle(app, form.gifts, "Epic Flail")
    assert "tests Ld not to charge." in form.gifts.list.currentIndex().data()
    toggle(app, form.items, "Gnawing Blade*")
    highlight(form.items.list, "Twitching Axe*")
    assert "only 20 points" in form.items.list.currentIndex().data()
    assert builder.reminder.text() == "Still free: 10 points of magic items for the Champion."
    app.press(Key.Key_Space)
    assert builder.meters[-1].accessibleName() == "Items 30 of 20"
    assert "only 20 points" in builder.faults.text()
    hire(app, "Chaos Warhound")
    assert form.items.note.text() == "Only the Champion has magic items."


def test_a_model_hired_earlier_keeps_his_wargear_and_his_row_only_shrinks(app, builder):
    hire(app, "Chaos Marauder", "Chaos Marauder")
    builder.quantity.setValue(4)
    toggle(app, builder.form.wargear, "Shield")
    app.click(builder.ok)
    plugin = app.window.plugins["warbands"]
    plugin.by_hand.trigger()
    app.dialog.bank.setValue(20)
    app.click(app.dialog.ok)
    plugin.grow.trigger()
    growth = app.dialog
    highlight(growth.list, "4 Chaos Marauders")
    assert [item.ticked for item in growth.form.wargear.list.items.rows] == [None]
    assert growth.quantity.maximum() == 4
    app.click(growth.another)
    assert texts(growth.list)[2].startswith("Chaos Marauder  New")
    assert growth.meters[0].accessibleName() == "Points 7 of 20"
    assert list(faults(growth)) == []
    growth.quantity.setValue(3)
    assert "It costs 21 points" in growth.faults.text() and not growth.ok.isEnabled()
