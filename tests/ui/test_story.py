"""A champion's story, in the window and in the workshop."""

from attrs import evolve
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from chaos_sheet.domain.games.champions.new_god import new_god
from chaos_sheet.domain.games.champions.story.lines import Story, StoryPart
from tests.ui.audit import faults


def lines_of(app):
    return {line.part: line for line in app.champion.story.lines}


def test_each_line_is_rolled_locked_published_and_typed_over_by_mouse_and_by_key(app):
    app.with_grald()
    view = app.page.story
    original = app.champion.story
    steps_before = app.document.undo_stack.index()
    assert view.mapTo(app.page.widget(), QPoint()).y() > app.page.attacks.y()
    assert [fault for fault in faults(app.window) if "the lair" in fault] == []

    app.click(view.buttons[StoryPart.LAIR].roll)
    lair = lines_of(app)[StoryPart.LAIR].text
    assert lair != original.line(StoryPart.LAIR).text
    assert lair in view.list.items.rows[2].plain
    app.click(view.buttons[StoryPart.LAIR].lock)
    app.click(view.buttons[StoryPart.LAIR].public)
    assert not view.buttons[StoryPart.LAIR].roll.isEnabled()

    view.list.setFocus()
    view.list.setCurrentIndex(view.list.items.index(0, 0))
    app.press(Qt.Key.Key_R)
    assert lines_of(app)[StoryPart.MOTIVE].text != original.line(StoryPart.MOTIVE).text
    app.press(Qt.Key.Key_L)
    app.press(Qt.Key.Key_P)
    app.press(Qt.Key.Key_Down)
    app.press(Qt.Key.Key_Return)
    app.enter("rob <the> poor")

    app.click(view.roll_all)
    lines = lines_of(app)
    assert (lines[StoryPart.LAIR].text, lines[StoryPart.SCHEME].text) == (lair, "rob <the> poor")
    assert lines[StoryPart.MANNER].text != original.line(StoryPart.MANNER).text
    assert [part for part in lines if lines[part].locked] == ["motive", "scheme", "lair"]
    assert [part for part in lines if lines[part].public] == ["motive", "lair"]

    assert app.document.undo_stack.index() == steps_before + 8
    app.document.undo_stack.setIndex(steps_before)
    assert app.champion.story == original
    assert not view.buttons[StoryPart.LAIR].lock.isChecked()


def test_a_champion_with_no_story_gets_one_when_asked(app):
    app.with_grald()
    app.document.edit_subject("Forget", evolve(app.champion, story=Story()))
    view = app.page.story
    assert (view.list.isVisible(), view.roll_all.text()) == (False, "+ Roll a story")
    app.click(view.roll_all)
    assert view.list.isVisible()
    assert len(app.champion.story.lines) == 7


def test_candidates_share_no_row(app):
    app.start().champions.champion.new.trigger()
    app.dialog.gods.setCurrentIndex(app.dialog.gods.model().index(0, 0))
    app.click(app.dialog.several)
    rows = []
    for candidate in app.dialog.candidates:
        story = candidate.campaign.subjects[candidate.subject].story
        rows += [line.sentences[0].row for line in story.lines]
    assert len(set(rows)) == 6 * 7


def test_a_home_made_god_is_given_story_tables_whose_rows_take_needs(app):
    app.start().menus.tables.trigger()
    pack_editor = app.champions.pack_editor
    _, files = new_god(pack_editor.library, "Malal", {})
    pack_editor.put("Add Malal", files)
    screen = app.window.tables.screen
    screen.open("champions/gifts-malal")
    assert "needs" not in screen.editor.row.editors

    screen.open("Gods")
    screen.pages["Gods"].choose("malal")
    app.click(screen.pages["Gods"].stories)
    assert screen.file.name == "Malal: why he turned"
    screen.editor.grid.choose(0)
    app.enter("wizard, race:dwarf", into=screen.editor.row.editors["needs"])
    row = pack_editor.library.table("champions/story-malal-motive").entries[0]
    assert row.needs == ("wizard", "race:dwarf")


def test_the_sheet_scrolls_to_the_line_that_the_keys_have_reached(app):
    app.with_grald()
    app.window.resize(1280, 600)
    for _ in range(3):
        QApplication.processEvents()
    lines = app.page.story.list
    lines.setFocus()
    app.press(Qt.Key.Key_End)
    foot = lines.visualRect(lines.currentIndex()).bottomLeft()
    assert lines.currentIndex().row() == len(StoryPart) - 1
    assert lines.viewport().visibleRegion().contains(foot)
