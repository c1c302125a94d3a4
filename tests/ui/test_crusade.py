import pytest
from PySide6.QtCore import Qt

from chaos_sheet.domain.crusade.band import Price
from chaos_sheet.ui.widgets.messages import Button
from tests.support import load_campaign, tick
from tests.ui.shop import Shop
from tests.ui.test_warbands import finish, pick, printed


@pytest.fixture
def pages(gm):
    return gm.start().shell.games["crusade"]


def choose(table, text):
    rows = table.lines.rows
    table.selectRow(next(n for n, line in enumerate(rows) if line.cells[0].startswith(text)))
    return rows[table.currentIndex().row()].cells


def buy(gm, stall, *names):
    choose(gm.dialog.stalls, stall)
    for name in names:
        choose(gm.dialog.offers, name)
        gm.click(gm.dialog.buy)


def test_from_the_builder_through_a_game_and_a_summoning_to_a_pdf(gm, pages, tmp_path):
    pages.new.trigger()
    builder = gm.dialog
    gm.type("The <b>Choir", into=builder.name)
    buy(gm, "Champions", "Cult Leader")
    gm.type("Vorn", into=builder.model_name)
    buy(gm, "Melee", "Chainsword")
    assert "need 2 troops" in builder.faults.text() and builder.ok.text() == "Found it anyway"
    buy(gm, "Equipment", "Grenade ration")
    buy(gm, "Troops", "Brawler", "Brawler", "Shooter")
    assert "Renegades" in choose(builder.offers, "Hunter")[2]
    gm.click(builder.ok)
    assert gm.champion.band.purse == Price(6, 7)

    for _ in range(4):
        pages.learn.trigger()
        choose(gm.dialog.table, "Plaguebearer")
        gm.click(gm.dialog.more)
        gm.click(gm.dialog.ok)
    pages.milestones.trigger()
    next(w for w in gm.dialog.children() if hasattr(w, "named")).named["nurgle"].setChecked(True)
    gm.click(gm.dialog.ok)
    pages.begin.trigger()
    pick(gm.focus, "Rise of Cult")
    gm.click(gm.dialog.ok)

    tracker = pages.tracker
    tracker.hits.setValue(3)
    gm.click(tracker.earn)
    tracker.grenade.menu().actions()[0].trigger()
    pages.summon.trigger()
    for name in ("Vorn", "Brawler 1"):
        tick(gm.dialog.models, name)
    assert gm.dialog.table.lines.rows[0].cells == ("Plaguebearer", "4", "38.9%")
    gm.click(gm.dialog.ok)
    gm.enter("3 0")
    finish(gm)
    for name in ("Brawler 1", "Brawler 2", "Shooter"):
        choose(tracker.models, name)
        gm.click(tracker.slain)
    assert tracker.tally.text() == "Pips: 3, 2 unused · Casualties: 3 of 4 · Rations left: 0"
    pages.align.trigger()
    assert (gm.dialog.power.currentText(), gm.dialog.ok.text()) == ("Nurgle", "Align")
    gm.click(gm.dialog.ok)
    choose(tracker.models, "Plaguebearer")
    assert tracker.earn.text() == "Earn 2 pips"
    gm.click(tracker.earn)

    gm.paths = [tmp_path / "mid-game.toml"]
    gm.menus.save.trigger()
    assert load_campaign(tmp_path / "mid-game.toml") == gm.desk.campaign
    pages.end.trigger()
    gm.dialog.tribute.setValue(1.5)
    gm.click(gm.dialog.ok)
    gm.enter("2 2 2 1 0")
    gm.click(gm.dialog.finish)
    assert gm.champion.band.purse == Price(5, 8.5) and not tracker.isVisible()
    text = printed(gm, tmp_path / "a.pdf")
    for wanted in ("The <b>Choir", "■■■■◇+P", "Undead: W and KO", "Frag (1)", "8½", "KO*: Knocked"):
        assert wanted in text
    pages.ledger.trigger()
    assert gm.dialog.table.lines.rows[-1].cells[1:] == ("Game 1", "+4", "+1½", "5", "8½")
    gm.click(gm.dialog.ok)
    gm.desk.undo_stack.undo()
    assert tracker.isVisible()


def test_a_double_click_never_breaks_a_rule_and_escape_asks_first(gm, pages):
    pages.new.trigger()
    builder = gm.dialog
    for name, count in (("Veteran", 0), ("Butcher", 1)):
        choose(builder.offers, name)
        builder.offers.activated.emit(builder.offers.currentIndex())
        assert len(builder.band.models) == count
    gm.answers = [Button.Cancel]
    gm.press(Qt.Key.Key_Escape)
    gm.click(builder.roll)
    assert builder.faults.text() == "Every rule is kept."


def test_an_award_a_betrayal_and_a_game_played_on_paper(gm, pages):
    gm.menus.examples["crusade"].trigger()
    pages.align.trigger()
    assert gm.dialog.ok.text() == "Betray anyway"
    gm.click(gm.dialog.ok)
    for step in (gm.dialog.play_out, gm.dialog.back):
        gm.click(step)
    finish(gm)
    assert [mark.label for mark in gm.champion.band.marks] == ["Fury"]
    pages.roll.trigger()
    before = gm.champion.band.purse
    pages.award.trigger()
    gm.enter("2.5")
    pages.end.trigger()
    gm.click(gm.dialog.ok)
    assert (gm.champion.band.purse - before, gm.champion.band.standing.games) == (Price(0, 2.5), 1)


def test_a_designed_daemon_joins_the_tables_and_can_be_undone(gm, pages):
    pages.roll.trigger()
    pages.design.trigger()
    designer = gm.dialog
    pick(designer.base, "Warrior")
    for advance in ("Armored", "Bulk (", "Bulk again"):
        tick(designer.advances, advance)
    tick(designer.flaws, "Hunger")
    assert (designer.cost.text(), designer.ok.isEnabled()) == ("Summoning cost: 5", False)
    gm.type("Rust Ox", into=designer.name)
    gm.click(designer.ok)
    gm.menus.campaign.trigger()
    pages.learn.trigger()
    assert choose(gm.dialog.table, "Rust Ox")[1] == "5"
    gm.dialog.reject()
    gm.shell.workshop.undo_stack.undo()
    assert len(gm.desk.library.catalogue("crusade/daemons").entries) == 23


def test_an_unpriced_daemon_takes_the_gms_figure(gm, pages):
    pages.design.trigger()
    designer = gm.dialog
    pick(designer.start, "Bloodthirster")
    assert designer.cost.text().endswith("12+") and "minimum" in designer.view.facts.text()
    designer.price.setValue(16)
    gm.click(designer.ok)
    design = gm.desk.library.catalogue("crusade/daemons").by_id["bloodthirster"]
    assert (design.cost, design.printed.hits) == (16, 15)


def test_the_dice_tray(gm, pages):
    pages.dice.trigger()
    tray = gm.dialog
    tray.pool.setText("OO+1")
    assert tray.odds.lines.rows[-1].cells == ("7", "2.8%", "2.8%")
    gm.enter("3 4", into=tray.thrown)
    assert tray.warning.text() == '■■+1 cannot show "3 4".'
    tray.thrown.clear()
    gm.enter("3 2", into=tray.thrown)
    assert (tray.total.text()[0], tray.view.accessibleName()) == ("6", "red 3 red 2")
    tray.pool.setText("2D6")
    assert not tray.ok.isEnabled()


def test_the_workshop_refuses_what_is_no_pool(gm, pages):
    shop = Shop(gm, "crusade/melee")
    shop.set(6, "Dice", "OO")
    assert shop.file.by_id["axe"].dice == "OO"
    shop.set(6, "Dice", "00")
    assert shop.file.by_id["axe"].dice == "OO"
