from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import ChampionDriver, installed_packs
from tests.ui.audit import faults
from tests.ui.helpers import WorkshopDriver


def make_malal(app):
    app.start().champions.new_god.trigger()
    app.enter("Malal")
    return app.champions.gods_view


def type_over(app, text, box):
    box.selectAll()
    app.enter(text, into=box)


def test_a_god_is_built_on_his_page_and_his_champion_gets_it_all(app):
    page = make_malal(app)
    app.enter("Spite: +2 S.", into=page.mark.parts["text"].box)
    app.click(page.mark.parts["effects"].add)
    app.dialog.editor.own.parts["stat"].box.setCurrentText("Strength")
    app.enter("2", into=app.dialog.editor.own.parts["amount"].box)

    beast = page.editors["hunting_beast"]
    app.type("Hook Horror", into=beast.box)
    app.click(beast.new)
    dialog = app.dialog
    app.answers = [Button.Ok]
    app.click(dialog.ok)
    assert "Profile must be filled in" in app.messages[0]
    dialog.model.setCurrentText("Start from Bear")
    type_over(app, "7", dialog.editor.parts["profile"].parts["S"].box)
    assert list(faults(dialog)) == []
    app.click(dialog.ok)

    app.click(page.editors["spells"].new)
    app.type("Unmaking")
    app.click(app.dialog.ok)
    for name in ("Black Eye", "White Eye"):
        app.click(page.gifts.add)
        app.type(name)
        app.click(app.dialog.ok)
    assert page.isVisible() and page.notice.isHidden()
    assert list(faults(app.window)) == []

    app.menus.save.trigger()
    library = installed_packs().library(app.document.campaign.packs)
    gifts = library.table("champions/gifts-malal")
    assert [gifts.chance(row) for row in gifts.entries] == [Fraction(1, 2)] * 2
    driver = ChampionDriver(library).create("malal", profile={"S": 3})
    assert driver["S"] == 5
    driver.reward(86, script={"hounds": [6]})
    [horror] = driver.followers
    assert (horror.creature.plural, horror.profile["S"]) == ("Hook Horrors", 7)
    driver.play(Bestow(driver.id, gifts.id), {gifts.id: [100]})
    assert "White Eye" in driver.names(Kind.GIFT)
    driver.reward(91)
    assert "Unmaking" in driver.names(Kind.SPELL)
    assert library.catalogue(table_ids.SPELLS).by_id["unmaking"].school == "malal"


def test_a_shipped_god_is_edited_and_undo_shows_what_it_changes(app, monkeypatch):
    page = WorkshopDriver(app.start(), "Gods").screen.pages["Gods"]
    page.choose("nurgle")
    type_over(app, "Onogal", page.editors["name"].box)
    type_over(app, "5", page.editors["number"].box)
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#112233"))
    app.click(page.colour)
    library = app.document.library
    assert (page.god.colour, str(page.god.pack)) == ("#112233", "5")
    assert library.table(page.god.gifts).name == "Gifts of Onogal"
    assert library.name_of(page.god.mark[0].rule) == "Mark of Onogal"
    page.choose("khorne")
    for _ in range(3):
        app.menus.undo.trigger()
    assert (page.isVisible(), page.editors["name"].box.text()) == (True, "Nurgle")
    assert app.window.pack_editor.in_use == []


def test_bad_input_on_the_page_is_named_and_changes_nothing(app):
    page = WorkshopDriver(app.start(), "Gods").screen.pages["Gods"]
    type_over(app, "-3", page.editors["number"].box)
    assert "from 1 to 99" in page.notice.text()
    page.editors["name"].box.clear()
    app.enter(" ", into=page.editors["name"].box)
    assert page.notice.text() == "Name must be filled in."
    beast = page.editors["riding_beast"].box
    beast.lineEdit().selectAll()
    app.enter("Hook Horror", into=beast)
    assert 'there is no "Hook Horror"' in page.notice.text()
    assert app.window.pack_editor.undo_stack.count() == 0


def test_his_spells_and_gifts_are_edited_from_the_page(app):
    shop = WorkshopDriver(app.start(), "Gods")
    page = shop.screen.pages["Gods"]
    page.choose("slaanesh")
    before = app.document.library.catalogue(table_ids.SPELLS).by_id["acquiescence"]
    for entries in (page.editors["spells"].list, page.gifts.list):
        entries.setCurrentIndex(entries.model().index(0, 0))
        entries.activated.emit(entries.currentIndex())
        app.dialog.editor.parts["name"].box.selectAll()
        app.type("Languor")
        app.click(app.dialog.ok)
        assert entries.items.rows[0].plain.endswith("Languor")
    after = app.document.library.catalogue(table_ids.SPELLS).by_id["acquiescence"]
    assert (after.effects, after.tags, after.source) == (before.effects, before.tags, "mine")
    page.gifts.list.setCurrentIndex(page.gifts.list.model().index(0, 0))
    page.gifts.list.setFocus()
    app.press(Qt.Key.Key_Delete)
    app.click(page.gifts.open)
    assert shop.screen.file.id == "champions/gifts-slaanesh"
    assert "Languor" not in shop.column("Name") and not shop.file.gaps
