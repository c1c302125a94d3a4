import pytest
from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.world import Place, World

Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def pair(app, driver):
    """Ulf, and Grald on show, with a mill."""
    ulf = driver.create("khorne", {"skill-loss": [1, 1]}, name="Ulf").id
    driver.create("khorne", {"skill-loss": [1, 1]}, name="Grald")
    driver.campaign = evolve(driver.campaign, world=World((Place(id="place-1", name="Mill"),)))
    app.start().adopt(driver)
    return ulf, driver.id


def format_at(edit, words):
    block = edit.document().find(words).block()
    position = block.text().index(words)
    ranges = block.layout().formats()
    [found] = [part for part in ranges if part.start <= position < part.start + part.length]
    return type(found.format)(found.format)


def write(app, note):
    app.document.edit_subject("Write", evolve(app.champion, notes=note))


def test_a_note_is_styled_as_it_is_typed_and_its_markup_hides_when_left(app, pair):
    notes = app.page.notes
    app.type("**bold** *slanted*", into=notes)
    assert format_at(notes, "bold").font().bold() and format_at(notes, "slanted").fontItalic()
    assert format_at(notes, "**").foreground().color().alpha() == 255
    app.press(Key.Key_Return)
    assert format_at(notes, "**").foreground().color().alpha() == 0
    assert app.champion.notes == "**bold** *slanted*\n"
    app.menus.undo.trigger()
    assert (app.champion.notes, notes.toPlainText()) == ("", "")


def test_two_brackets_offer_names_and_the_keyboard_follows_the_link(app, pair):
    app.type("Fears [[mi", into=app.page.notes)
    popup = QApplication.activePopupWidget()
    assert popup.currentIndex().data() == "Mill"
    app.qtbot.keyClick(popup, Key.Key_Return)
    assert (app.champion.notes, popup.isVisible()) == ("Fears [[Mill]]", False)
    app.press(Key.Key_Return, CTRL)
    assert app.workspace.title == "Places"


def test_a_click_follows_a_link_but_not_a_name_that_matches_nothing(app, pair):
    ulf, grald = pair
    write(app, "[[Nobody]] or [[Ulf]]")
    notes = app.page.notes
    for name, is_link, shown in (("Nobody", False, grald), ("Ulf", True, ulf)):
        assert format_at(notes, name).fontUnderline() is is_link
        cursor = notes.textCursor()
        cursor.setPosition(notes.toPlainText().index(name) + 1)
        point = notes.cursorRect(cursor).center()
        app.qtbot.mouseClick(notes.viewport(), Qt.MouseButton.LeftButton, pos=point)
        assert app.workspace.selected == shown


def test_a_link_is_restyled_when_its_target_goes_and_that_makes_no_undo_step(app, pair):
    write(app, "[[Mill]]")
    app.document.commit("Raze", Outcome(evolve(app.document.campaign, world=World()), ""))
    assert not format_at(app.page.notes, "Mill").fontUnderline()
    assert app.document.undo_stack.undoText() == "Raze"


def test_a_link_survives_the_typing_of_a_new_name_and_its_undo(app, pair):
    ulf, grald = pair
    write(app, "[[Ulf]] and [[Ulfa]]")
    app.workspace.go_to(ulf)
    app.page.header.name.end(False)
    app.type("ar", into=app.page.header.name)
    assert app.document.campaign.subjects[grald].notes == "[[Ulfar]] and [[Ulfa]]"
    app.menus.undo.trigger()
    assert app.document.campaign.subjects[grald].notes == "[[Ulf]] and [[Ulfa]]"


@pytest.mark.parametrize("game", ["warbands", "favoured", "crusade", "citadel"])
def test_a_link_is_followed_in_every_game(app, game):
    app.start().menus.examples[game].trigger()
    campaign = evolve(app.document.campaign, world=World((Place(id="place-1", name="Mill"),)))
    subject = evolve(campaign.under(None)[0], notes="[[Mill]]")
    app.document.commit("Write", Outcome(campaign.with_subjects(subject), subject.id))
    app.workspace.go_to(subject.id)
    app.window.plugins[subject.game].page.notes.setFocus()
    app.press(Key.Key_Return, CTRL)
    assert app.workspace.title == "Places"
