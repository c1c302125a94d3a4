import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from chaos_sheet.domain.games import GAMES
from chaos_sheet.domain.warbands import terms
from chaos_sheet.domain.warbands.house_rules import house_rules
from chaos_sheet.ui.widgets.messages import Button
from tests.support import tick
from tests.ui.shop import Shop

CHECK = Qt.ItemDataRole.CheckStateRole


@pytest.fixture
def pages(gm):
    return gm.start().shell.games["warbands"]


def pick(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def finish(gm):
    wizard = gm.dialog
    gm.click(wizard.play_out)
    gm.click(wizard.finish)


def printed(gm, path):
    gm.menus.print.trigger()
    gm.paths = [path]
    gm.click(gm.dialog.pdf_button)
    return " ".join(word for page in PdfReader(path).pages for word in page.extract_text().split())


def test_from_the_builder_through_a_battle_to_a_pdf(gm, pages, tmp_path):
    pages.roll.trigger()
    pages.new.trigger()
    builder = gm.dialog
    gm.type("The <b>Crows", into=builder.name)
    gm.click(builder.add)
    assert "needs 3 to 20 models" in builder.faults.text()
    gm.type("Grald", into=builder.form.name)
    for gear in ("Shield", "Light Armour"):
        tick(builder.form.wargear, gear)
    tick(builder.form.gifts, "Brutal Pick")
    builder.form.tabs.setCurrentIndex(1)
    gm.type("Widow", into=builder.form.gift_name)
    tick(builder.form.items, "Cinder Amulet")
    for _ in range(12):
        gm.click(builder.another)
    assert "104 of 100" in builder.points.text() and not builder.ok.isEnabled()
    gm.click(builder.remove)
    pick(builder.form.rank, "Aspiring")
    assert builder.faults.text() == "Every rule is kept."
    gm.click(builder.ok)
    assert (gm.champion.name, gm.champion.band.value) == ("The <b>Crows", 100)
    assert pages.battle in gm.menus.toolbar.actions()

    pages.set_up.trigger()
    pick(gm.dialog.sides.scenarios, "6.")
    gm.click(gm.dialog.ok)
    finish(gm)
    text = printed(gm, tmp_path / "before.pdf")
    for wanted in (
        "The <b>Crows",
        "Widow: A hand weapon",
        "10 Chaos Marauders",
        "Next battle: The Wyrdling Stone",
    ):
        assert wanted in text

    before = gm.desk.campaign
    pages.battle.trigger()
    form = gm.dialog
    ours = form.pages[0]
    gm.edit_cell(ours.table, 0, 2)
    gm.type("3")
    ours.counts["shards"].setValue(8)
    assert not form.ok.isEnabled()
    ours.counts["shards"].setValue(2)
    assert form.verdict.text() == "Won by The <b>Crows, with the most shards."
    gm.click(form.ok)
    assert gm.dialog.sitting.pending.options[0].text == "Adding 3."
    finish(gm)
    after = gm.desk.campaign
    assert gm.dialog is None and [s.band.fortunes.games for s in after.subjects.values()] == [1, 1]
    assert [side.won for side in after.records[0].sides] == [True, False]
    gm.menus.undo.trigger()
    assert gm.desk.campaign == before
    gm.menus.redo.trigger()

    pages.grow.trigger()
    gm.click(gm.dialog.roll)
    gm.click(gm.dialog.ok)
    assert gm.champion.band.value > 100
    gm.desk.save(tmp_path / "c.toml")
    saved = gm.desk.campaign
    assert gm.start(tmp_path / "c.toml").desk.campaign == saved


def test_the_battle_form_keeps_what_is_filled_in_and_takes_strangers(gm, pages):
    pages.roll.trigger()
    pages.battle.trigger()
    form = gm.dialog
    conduct = form.pages[0].conduct
    conduct.setData(conduct.index(0, 1), Qt.CheckState.Checked.value, CHECK)
    gm.type("Sam's band", into=form.sides.names[1])
    pick(form.sides.scenarios, "2.")
    assert form.verdict.text() == "Won by Sam's band, on victory points."
    form.pages[0].counts["typed_points"].setValue(500)
    assert gm.champion.name in form.verdict.text()
    pick(form.sides.sides[1], gm.champion.name)
    assert "cannot fight itself" in form.verdict.text() and not form.ok.isEnabled()


def test_models_behave(gm, pages, qtmodeltester):
    gm.menus.examples["warbands"].trigger()
    pages.battle.trigger()
    pick(gm.dialog.sides.scenarios, "7.")
    qtmodeltester.check(gm.dialog.pages[3].conduct, force_py=True)
    gm.dialog.done(0)
    pages.by_hand.trigger()
    qtmodeltester.check(gm.dialog.models, force_py=True)


def test_editing_by_hand_switches_and_the_underdog(gm, pages):
    pages.roll.trigger()
    assert not pages.summon.isEnabled()
    pages.house_rules.trigger()
    gm.dialog.switches["underdog"].setChecked(True)
    gm.click(gm.dialog.ok)
    assert house_rules(gm.desk.campaign).underdog
    strength, count = (
        gm.champion.band.champion.rating(terms.Stat.S).value,
        len(gm.champion.band.models),
    )
    pages.by_hand.trigger()
    gm.dialog.form.adjustments[terms.Stat.S].setValue(2)
    gm.dialog.bank.setValue(30)
    gm.answers = [Button.Cancel]
    gm.press(Qt.Key.Key_Escape)
    gm.click(gm.dialog.ok)
    band = gm.champion.band
    assert (band.champion.rating(terms.Stat.S).value, band.fortunes.bank) == (strength + 2, 30)
    pages.summon.trigger()
    gm.enter("160")
    gm.click(gm.dialog.roll)
    gm.click(gm.dialog.ok)
    assert len(gm.champion.band.models) > count and gm.champion.band.value == 100


def test_a_band_outlives_a_change_to_its_catalogue_until_it_is_updated(gm, pages):
    pages.new.trigger()
    for _ in range(5):
        gm.click(gm.dialog.add)
    gm.click(gm.dialog.ok)
    shop = Shop(gm, terms.WARRIORS)
    shop.set(0, "S", "5")
    gm.menus.campaign.trigger()
    assert gm.champion.band[1].rating(terms.Stat.S).value == 3
    gm.click(gm.workspace.review)
    gm.click(gm.dialog.all)
    gm.click(gm.dialog.ok)
    assert {each.rating(terms.Stat.S).value for each in gm.champion.band.models} == {5}
    assert not gm.workspace.review.isVisible()


def test_an_army_book_of_the_gms_own(gm, pages):
    pages.new_book.trigger()
    gm.enter("Chaos Dwarfs")
    shop = Shop(gm, "warbands/units-chaos-dwarfs")
    shop.set(0, "Points", "12")
    shop.grid.insert.trigger()
    gm.enter("Slave")
    gm.shell.workshop.keeper.save()
    gm.start().shell.games["warbands"].new.trigger()
    pick(gm.dialog.book, "Chaos Dwarfs")
    assert gm.dialog.units.rows[0].text == "12, Core" and len(gm.dialog.units.rows) == 2


def test_every_file_of_the_newer_games_opens_takes_a_row_and_can_be_tried(gm, pages):
    shop = Shop(gm, terms.EYE)
    for file in [f for f in gm.desk.library if not f.id.startswith("champions/")]:
        shop.screen.open(file.id)
        shop.grid.choose(0)
        trial = shop.tab(shop.editor.trial)
        gm.click(trial.give)
        assert "Try it" in trial.events.passages.rows[0].plain, file.id
        shop.tab(shop.editor.row)
        shop.grid.insert.trigger()
        gm.enter("Another")
        assert len(shop.file.entries) == len(file.entries) + 1
        gm.shell.workshop.undo_stack.setIndex(0)


def test_all_games_share_one_campaign(gm, pages, tmp_path):
    gm.champions.champion.new.trigger()
    gm.press(Qt.Key.Key_Return)
    pages.roll.trigger()
    gm.shell.games["favoured"].new.trigger()
    gm.press(Qt.Key.Key_Return)
    gm.shell.games["crusade"].roll.trigger()
    gm.shell.games["citadel"].new.trigger()
    gm.press(Qt.Key.Key_Return)
    heads = gm.desk.campaign.under(None)
    assert [type(each) for each in heads] == [game.subject for game in GAMES.values()]
    for view in ("Chronicle", "Lineage"):
        gm.workspace.show_view(view)
    gm.menus.search.setText("hand weapon")
    gm.finish_searching()
    assert heads[1].name in "".join(
        p.plain for p in gm.workspace.views["Search"].sheets.passages.rows
    )
    gm.menus.search.clear()
    for each in heads:
        gm.workspace.go_to(each.id)
        gm.paths = [tmp_path / "alone.toml"] * 2
        gm.shell.sharing.warband.trigger()
        gm.shell.sharing.import_.trigger()
        assert gm.champion.name == each.name and gm.champion.id != each.id
    gm.menus.print.trigger()
    gm.click(gm.dialog.all)
    pick(gm.dialog.kind, "Game night")
    gm.paths = [tmp_path / "night.pdf"]
    gm.click(gm.dialog.pdf_button)
    contents = "".join(page.extract_text() for page in PdfReader(tmp_path / "night.pdf").pages[:2])
    assert all(each.name in contents for each in heads) and "After a warbands game" in contents


def test_favoured_from_the_first_search_to_the_next_game_and_a_pdf(gm, pages, tmp_path):
    favoured = gm.shell.games["favoured"]
    favoured.new.trigger()
    gm.type("Grald")
    gm.press(Qt.Key.Key_Return)
    tracker, wood = favoured.tracker, favoured.tracker.woods[2]
    wood.menu().aboutToShow.emit()
    wood.menu().actions()[0].trigger()
    for typed in ("2", "", "4", "", "", "4", ""):
        gm.enter(typed)
    assert gm.dialog is None and not wood.isEnabled()
    assert "25 of 50 points · Bonus: 130" in tracker.heroes[0].items.text()
    gm.click(tracker.next_turn)
    tracker.heroes[1].wounds.setValue(4)
    gm.desk.save(tmp_path / "c.toml")

    tracker = gm.start(tmp_path / "c.toml").shell.games["favoured"].tracker
    assert ("turn 2 of 8" in tracker.turn.text(), tracker.heroes[1].wounds.value()) == (True, 4)
    assert "Items: Helm of Many Eyes" in printed(gm, tmp_path / "aid.pdf")
    tracker.heroes[0].points.setValue(411)
    assert "Grald triumphs, 541 to 40" in tracker.verdict.text()
    gm.click(tracker.score)
    finish(gm)
    gm.click(tracker.next_game)
    gm.press(Qt.Key.Key_Return)
    gm.enter("Vael")
    gm.press(Qt.Key.Key_Return)
    clash = gm.champion.clash
    assert (clash.number, clash.heroes[1].name, len(clash.heroes[0].finds)) == (2, "Vael", 1)
    gm.menus.undo.trigger()
    assert tracker.next_game.isVisible()


def test_the_trackers_points_are_part_of_the_campaign_and_deaf_to_the_wheel(gm):
    gm.start().workspace.show_view("Chronicle")
    favoured = gm.shell.games["favoured"]
    favoured.new.trigger()
    gm.click(gm.dialog.ok)
    assert favoured.page.isVisible()
    box = favoured.tracker.heroes[0].points
    box.setValue(400)
    where, notch = QPointF(5, 5), QPoint(0, 120)
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(where, where, notch, notch, *keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(box, wheel)
    assert gm.champion.clash.heroes[0].points == 400
    gm.desk.undo_stack.undo()
    assert box.value() == 0


def test_enter_in_a_name_does_not_close_the_builder(gm, pages):
    pages.new.trigger()
    builder = gm.dialog
    gm.click(builder.roll)
    gm.enter("Ulf", into=builder.form.name)
    assert (gm.dialog, gm.desk.campaign.subjects) == (builder, {})
