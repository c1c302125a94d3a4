import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from chaos_sheet.controllers.campaign.sharing import Export
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import tick
from tests.ui.helpers import WorkshopDriver

CHECK = Qt.ItemDataRole.CheckStateRole


@pytest.fixture
def pages(app):
    return app.start().window.plugins["warbands"]


def pick(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def finish(app):
    wizard = app.dialog
    app.click(wizard.play_out)
    app.click(wizard.finish)


def printed(app, path):
    app.menus.print.trigger()
    app.paths = [path]
    app.click(app.dialog.pdf_button)
    return " ".join(word for page in PdfReader(path).pages for word in page.extract_text().split())


def test_from_the_builder_through_a_battle_to_a_pdf(app, pages, tmp_path):
    pages.roll.trigger()
    pages.new.trigger()
    builder = app.dialog
    app.type("The <b>Crows", into=builder.name)
    app.click(builder.add)
    assert "needs 3 to 20 models" in builder.faults.text()
    app.type("Grald", into=builder.form.name)
    for gear in ("Shield", "Light Armour"):
        tick(builder.form.wargear, gear)
    tick(builder.form.gifts, "Brutal Pick")
    builder.form.tabs.setCurrentIndex(1)
    app.type("Widow", into=builder.form.gift_name)
    tick(builder.form.items, "Cinder Amulet")
    for _ in range(12):
        app.click(builder.another)
    assert "104 of 100" in builder.points.text() and not builder.ok.isEnabled()
    app.click(builder.remove)
    pick(builder.form.rank, "Aspiring")
    assert builder.faults.text() == "Every rule is kept."
    app.click(builder.ok)
    assert (app.champion.name, app.champion.band.value) == ("The <b>Crows", 100)
    assert pages.battle in app.menus.toolbar.actions()

    pages.set_up.trigger()
    pick(app.dialog.sides.scenarios, "6.")
    app.click(app.dialog.ok)
    finish(app)
    text = printed(app, tmp_path / "before.pdf")
    for wanted in (
        "The <b>Crows",
        "Widow: A hand weapon",
        "10 Chaos Marauders",
        "Next battle: The Wyrdling Stone",
    ):
        assert wanted in text

    before = app.document.campaign
    pages.battle.trigger()
    form = app.dialog
    ours = form.pages[0]
    app.edit_cell(ours.table, 0, 2)
    app.type("3")
    ours.counts["shards"].setValue(8)
    assert not form.ok.isEnabled()
    ours.counts["shards"].setValue(2)
    assert form.verdict.text() == "Won by The <b>Crows, with the most shards."
    app.click(form.ok)
    assert app.dialog.interactive_run.pending.options[0].text == "Adding 3."
    finish(app)
    after = app.document.campaign
    assert app.dialog is None and [s.band.fortunes.games for s in after.subjects.values()] == [1, 1]
    assert [side.won for side in after.records[0].sides] == [True, False]
    app.menus.undo.trigger()
    assert app.document.campaign == before
    app.menus.redo.trigger()

    pages.grow.trigger()
    app.click(app.dialog.roll)
    app.click(app.dialog.ok)
    assert app.champion.band.value > 100
    app.document.save(tmp_path / "c.toml")
    saved = app.document.campaign
    assert app.start(tmp_path / "c.toml").document.campaign == saved


def test_the_battle_form_keeps_what_is_filled_in_and_takes_strangers(app, pages):
    pages.roll.trigger()
    pages.battle.trigger()
    form = app.dialog
    conduct = form.pages[0].reports_model
    conduct.setData(conduct.index(0, 1), Qt.CheckState.Checked.value, CHECK)
    app.type("Sam's band", into=form.sides.names[1])
    pick(form.sides.scenarios, "2.")
    assert form.verdict.text() == "Won by Sam's band, on victory points."
    form.pages[0].counts["typed_points"].setValue(500)
    assert app.champion.name in form.verdict.text()
    pick(form.sides.sides[1], app.champion.name)
    assert "cannot fight itself" in form.verdict.text() and not form.ok.isEnabled()


def test_models_behave(app, pages, qtmodeltester):
    app.menus.examples["warbands"].trigger()
    app.to_sheet()
    pages.battle.trigger()
    pick(app.dialog.sides.scenarios, "7.")
    qtmodeltester.check(app.dialog.pages[3].reports_model, force_py=True)
    app.dialog.done(0)
    pages.by_hand.trigger()
    qtmodeltester.check(app.dialog.models, force_py=True)


def test_editing_by_hand_switches_and_the_underdog(app, pages):
    pages.roll.trigger()
    assert not pages.summon.isEnabled()
    pages.house_rules.trigger()
    app.dialog.switches["underdog"].setChecked(True)
    app.click(app.dialog.ok)
    assert house_rules(app.document.campaign).underdog
    strength, count = (
        app.champion.band.champion.rating(terms.Stat.S).value,
        len(app.champion.band.models),
    )
    pages.by_hand.trigger()
    app.dialog.form.adjustments[terms.Stat.S].setValue(2)
    app.dialog.bank.setValue(30)
    app.answers = [Button.Cancel]
    app.press(Qt.Key.Key_Escape)
    app.click(app.dialog.ok)
    band = app.champion.band
    assert (band.champion.rating(terms.Stat.S).value, band.fortunes.bank) == (strength + 2, 30)
    pages.summon.trigger()
    app.enter("160")
    app.click(app.dialog.roll)
    app.click(app.dialog.ok)
    assert len(app.champion.band.models) > count and app.champion.band.value == 100


def test_a_band_outlives_a_change_to_its_catalogue_until_it_is_updated(app, pages):
    pages.new.trigger()
    for _ in range(5):
        app.click(app.dialog.add)
    app.click(app.dialog.ok)
    shop = WorkshopDriver(app, terms.WARRIORS)
    shop.set(0, "S", "5")
    app.menus.campaign.trigger()
    assert app.champion.band[1].rating(terms.Stat.S).value == 3
    app.click(app.workspace.review)
    app.click(app.dialog.all)
    app.click(app.dialog.ok)
    assert {each.rating(terms.Stat.S).value for each in app.champion.band.models} == {5}
    assert not app.workspace.review.isVisible()


def test_an_army_book_of_the_gms_own(app, pages):
    pages.new_book.trigger()
    app.enter("Chaos Dwarfs")
    shop = WorkshopDriver(app, "warbands/units-chaos-dwarfs")
    shop.set(0, "Points", "12")
    shop.grid.insert.trigger()
    app.enter("Slave")
    app.window.pack_editor.autosave.save()
    app.start().window.plugins["warbands"].new.trigger()
    pick(app.dialog.book, "Chaos Dwarfs")
    assert app.dialog.units.rows[0].text == "12, Core" and len(app.dialog.units.rows) == 2


@pytest.mark.thorough
def test_every_file_of_the_newer_games_opens_takes_a_row_and_can_be_tried(app, pages):
    shop = WorkshopDriver(app, terms.EYE)
    for file in [f for f in app.document.library if not f.id.startswith("champions/")]:
        shop.screen.open(file.id)
        shop.grid.choose(0)
        trial = shop.tab(shop.editor.trial)
        app.click(trial.give)
        assert "Try it" in trial.events.items.rows[0].plain, file.id
        shop.tab(shop.editor.row)
        shop.grid.insert.trigger()
        app.enter("Another")
        assert len(shop.file.entries) == len(file.entries) + 1
        app.window.pack_editor.undo_stack.setIndex(0)


def test_all_games_share_one_campaign(app, pages, tmp_path):
    app.champions.champion.new.trigger()
    app.press(Qt.Key.Key_Return)
    pages.roll.trigger()
    app.window.plugins["favoured"].new.trigger()
    app.press(Qt.Key.Key_Return)
    app.window.plugins["crusade"].roll.trigger()
    app.window.plugins["citadel"].new.trigger()
    app.press(Qt.Key.Key_Return)
    heads = app.document.campaign.under(None)
    assert [type(each) for each in heads] == [game.subject for game in GAMES.values()]
    for view in ("Chronicle", "Lineage"):
        app.workspace.show_view(view)
    app.menus.search.setText("hand weapon")
    app.finish_searching()
    assert heads[1].name in "".join(
        p.plain for p in app.workspace.views["Search"].sheets.items.rows
    )
    app.menus.search.clear()
    for each in heads:
        app.workspace.go_to(each.id)
        app.paths = [tmp_path / "alone.toml"] * 2
        app.window.sharing.warband.trigger()
        if Export(app.document.campaign, each.id).has_secrets:
            app.click(app.dialog.ok)
        app.window.sharing.import_.trigger()
        assert app.champion.name == each.name and app.champion.id != each.id
    app.menus.print.trigger()
    app.click(app.dialog.all)
    pick(app.dialog.kind, "Game night")
    app.paths = [tmp_path / "night.pdf"]
    app.click(app.dialog.pdf_button)
    contents = "".join(page.extract_text() for page in PdfReader(tmp_path / "night.pdf").pages[:2])
    assert all(each.name in contents for each in heads) and "After a warbands game" in contents


def test_favoured_from_the_first_search_to_the_next_game_and_a_pdf(app, pages, tmp_path):
    favoured = app.window.plugins["favoured"]
    favoured.new.trigger()
    app.type("Grald")
    app.press(Qt.Key.Key_Return)
    tracker, wood = favoured.tracker, favoured.tracker.woods[2]
    wood.menu().aboutToShow.emit()
    wood.menu().actions()[0].trigger()
    for typed in ("2", "", "4", "", "", "4", ""):
        app.enter(typed)
    assert app.dialog is None and not wood.isEnabled()
    assert "25 of 50 points · Bonus: 130" in tracker.heroes[0].items.text()
    app.click(tracker.next_turn)
    tracker.heroes[1].wounds.setValue(4)
    app.document.save(tmp_path / "c.toml")

    tracker = app.start(tmp_path / "c.toml").window.plugins["favoured"].tracker
    assert ("turn 2 of 8" in tracker.turn.text(), tracker.heroes[1].wounds.value()) == (True, 4)
    assert "Items: Helm of Many Eyes" in printed(app, tmp_path / "aid.pdf")
    tracker.heroes[0].points.setValue(411)
    assert "Grald triumphs, 541 to 40" in tracker.verdict.text()
    app.click(tracker.score)
    finish(app)
    app.click(tracker.next_game)
    app.press(Qt.Key.Key_Return)
    app.enter("Vael")
    app.press(Qt.Key.Key_Return)
    clash = app.champion.clash
    assert (clash.number, clash.heroes[1].name, len(clash.heroes[0].finds)) == (2, "Vael", 1)
    app.menus.undo.trigger()
    assert tracker.next_game.isVisible()


def test_the_trackers_points_are_part_of_the_campaign_and_deaf_to_the_wheel(app):
    app.start().workspace.show_view("Chronicle")
    favoured = app.window.plugins["favoured"]
    favoured.new.trigger()
    app.click(app.dialog.ok)
    assert favoured.page.isVisible()
    box = favoured.tracker.heroes[0].points
    box.setValue(400)
    where, notch = QPointF(5, 5), QPoint(0, 120)
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(where, where, notch, notch, *keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(box, wheel)
    assert app.champion.clash.heroes[0].points == 400
    app.document.undo_stack.undo()
    assert box.value() == 0


def test_enter_in_a_name_does_not_close_the_builder(app, pages):
    pages.new.trigger()
    builder = app.dialog
    app.click(builder.roll)
    app.enter("Ulf", into=builder.form.name)
    assert (app.dialog, app.document.campaign.subjects) == (builder, {})
