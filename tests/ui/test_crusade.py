import pytest
from PySide6.QtCore import Qt

from chaos_sheet.domain.games.crusade.band import Price
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import load_campaign, tick
from tests.ui.helpers import WorkshopDriver
from tests.ui.test_warbands import finish, pick, printed


@pytest.fixture
def pages(app):
    return app.start().window.plugins["crusade"]


def choose(table, text):
    rows = table.lines.rows
    table.selectRow(next(n for n, line in enumerate(rows) if line.cells[0].startswith(text)))
    return rows[table.currentIndex().row()].cells


def buy(app, stall, *names):
    choose(app.dialog.catalogues, stall)
    for name in names:
        choose(app.dialog.offers, name)
        app.click(app.dialog.buy)


def test_from_the_builder_through_a_game_and_a_summoning_to_a_pdf(app, pages, tmp_path):
    pages.new.trigger()
    builder = app.dialog
    app.type("The <b>Choir", into=builder.name)
    buy(app, "Champions", "Cult Leader")
    app.type("Vorn", into=builder.model_name)
    buy(app, "Melee", "Chainsword")
    assert "need 2 troops" in builder.faults.text() and builder.ok.text() == "Found it anyway"
    buy(app, "Equipment", "Grenade ration")
    buy(app, "Troops", "Brawler", "Brawler", "Shooter")
    assert "Renegades" in choose(builder.offers, "Hunter")[2]
    app.click(builder.ok)
    assert app.champion.band.purse == Price(6, 7)

    for _ in range(4):
        pages.learn.trigger()
        choose(app.dialog.table, "Plaguebearer")
        app.click(app.dialog.more)
        app.click(app.dialog.ok)
    pages.milestones.trigger()
    next(w for w in app.dialog.children() if hasattr(w, "named")).named["nurgle"].setChecked(True)
    app.click(app.dialog.ok)
    pages.begin.trigger()
    pick(app.focus, "Rise of Cult")
    app.click(app.dialog.ok)

    tracker = pages.tracker
    tracker.panel.hits.setValue(3)
    app.click(tracker.panel.earn)
    tracker.panel.grenade.menu().actions()[0].trigger()
    pages.summon.trigger()
    for name in ("Vorn", "Brawler 1"):
        tick(app.dialog.models, name)
    assert app.dialog.table.lines.rows[0].cells == ("Plaguebearer", "4", "38.9%")
    app.click(app.dialog.ok)
    app.enter("3 0")
    finish(app)
    for name in ("Brawler 1", "Brawler 2", "Shooter"):
        choose(tracker.models, name)
        app.click(tracker.panel.slain)
    assert tracker.tally.text() == "Pips: 3, 2 unused · Casualties: 3 of 4 · Rations left: 0"
    pages.align.trigger()
    assert (app.dialog.power.currentText(), app.dialog.ok.text()) == ("Nurgle", "Align")
    app.click(app.dialog.ok)
    choose(tracker.models, "Plaguebearer")
    assert tracker.panel.earn.text() == "Earn 2 pips"
    app.click(tracker.panel.earn)

    app.paths = [tmp_path / "mid-game.toml"]
    app.menus.save.trigger()
    assert load_campaign(tmp_path / "mid-game.toml") == app.document.campaign
    pages.end.trigger()
    app.dialog.tribute.setValue(1.5)
    app.click(app.dialog.ok)
    app.enter("2 2 2 1 0")
    app.click(app.dialog.finish)
    assert app.champion.band.purse == Price(5, 8.5) and not tracker.isVisible()
    text = printed(app, tmp_path / "a.pdf")
    for wanted in ("The <b>Choir", "■■■■◇+P", "Undead: W and KO", "Frag (1)", "8½", "KO*: Knocked"):
        assert wanted in text
    pages.ledger.trigger()
    assert app.dialog.table.lines.rows[-1].cells[1:] == ("Game 1", "+4", "+1½", "5", "8½")
    app.click(app.dialog.ok)
    app.document.undo_stack.undo()
    assert tracker.isVisible()


def test_a_double_click_never_breaks_a_rule_and_escape_asks_first(app, pages):
    pages.new.trigger()
    builder = app.dialog
    for name, count in (("Veteran", 0), ("Butcher", 1)):
        choose(builder.offers, name)
        builder.offers.activated.emit(builder.offers.currentIndex())
        assert len(builder.band.models) == count
    app.answers = [Button.Cancel]
    app.press(Qt.Key.Key_Escape)
    app.click(builder.roll)
    assert builder.faults.text() == "Every rule is kept."


def test_escape_asks_about_a_name_typed_in_the_builder(app, pages):
    pages.new.trigger()
    app.type("The Choir", into=app.dialog.name)
    app.answers = [Button.Discard]
    app.press(Qt.Key.Key_Escape)
    assert app.dialog is None and len(app.messages) == 1


def test_an_award_a_betrayal_and_a_game_played_on_paper(app, pages):
    app.menus.examples["crusade"].trigger()
    app.to_sheet()
    pages.align.trigger()
    assert app.dialog.ok.text() == "Betray anyway"
    app.click(app.dialog.ok)
    for step in (app.dialog.play_out, app.dialog.back):
        app.click(step)
    finish(app)
    assert [mark.label for mark in app.champion.band.marks] == ["Fury"]
    pages.roll.trigger()
    before = app.champion.band.purse
    pages.award.trigger()
    app.enter("2.5")
    pages.end.trigger()
    app.click(app.dialog.ok)
    assert (app.champion.band.purse - before, app.champion.band.standing.games) == (
        Price(0, 2.5),
        1,
    )


def test_a_designed_daemon_joins_the_tables_and_can_be_undone(app, pages):
    pages.roll.trigger()
    pages.design.trigger()
    designer = app.dialog
    pick(designer.base, "Warrior")
    for advance in ("Armored", "Bulk (", "Bulk again"):
        tick(designer.advances, advance)
    tick(designer.flaws, "Hunger")
    assert (designer.cost.text(), designer.ok.isEnabled()) == ("Summoning cost: 5", False)
    app.type("Rust Ox", into=designer.name)
    app.click(designer.ok)
    app.click(app.dialog.ok)
    app.menus.campaign.trigger()
    pages.learn.trigger()
    assert choose(app.dialog.table, "Rust Ox")[1] == "5"
    app.dialog.reject()
    app.window.pack_editor.undo_stack.undo()
    assert len(app.document.library.catalogue("crusade/daemons").entries) == 23


def test_an_unpriced_daemon_takes_the_gms_figure(app, pages):
    pages.design.trigger()
    designer = app.dialog
    pick(designer.start, "Bloodthirster")
    assert designer.cost.text().endswith("12+") and "minimum" in designer.view.facts.text()
    designer.price.setValue(16)
    app.click(designer.ok)
    design = app.document.library.catalogue("crusade/daemons").by_id["bloodthirster"]
    assert (design.cost, design.printed.hits) == (16, 15)


def test_the_dice_tray(app, pages):
    pages.dice.trigger()
    tray = app.dialog
    tray.pool.setText("OO+1")
    assert tray.odds.lines.rows[-1].cells == ("7", "2.8%", "2.8%")
    app.enter("3 4", into=tray.thrown)
    assert tray.warning.text() == '■■+1 cannot show "3 4".'
    tray.thrown.clear()
    app.enter("3 2", into=tray.thrown)
    assert (tray.total.text()[0], tray.view.accessibleName()) == ("6", "red 3 red 2")
    tray.pool.setText("2D6")
    assert not tray.ok.isEnabled()


def test_the_workshop_refuses_what_is_no_pool(app, pages):
    shop = WorkshopDriver(app, "crusade/melee")
    shop.set(6, "Dice", "OO")
    assert shop.file.by_id["axe"].dice == "OO"
    shop.set(6, "Dice", "00")
    assert shop.file.by_id["axe"].dice == "OO"
