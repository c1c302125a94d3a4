import pytest
from pypdf import PdfReader
from PySide6.QtCore import QObject, Qt

from chaos_sheet.controllers.campaign.sharing import Export
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.enums import Stat
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport, SideReport
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.phrases import in_sentence
from chaos_sheet.ui.games.warbands.model_reports import ModelReportsModel
from chaos_sheet.ui.widgets.messages import Button
from tests.domain.warbands.helpers import Camp, scenario, twelve
from tests.ui.audit import faults
from tests.ui.helpers import WorkshopDriver

CHECK = Qt.ItemDataRole.CheckStateRole


@pytest.fixture
def pages(app):
    return app.start().window.plugins["warbands"]


def pick(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def tick(builder, page, name):
    builder.form.tabs.setCurrentWidget(page)
    row = [offered.name for offered in page.picks].index(name)
    page.list.items.setData(page.list.items.index(row, 0), Qt.CheckState.Checked.value, CHECK)


def finish(app):
    wizard = app.dialog
    app.click(wizard.play_out)
    app.click(wizard.finish)


def printed(app, path):
    app.menus.print.trigger()
    app.paths = [path]
    app.click(app.dialog.pdf_button)
    return " ".join(word for page in PdfReader(path).pages for word in page.extract_text().split())


def test_a_battle_is_set_up_and_recorded_with_no_warband_chosen(app, pages):
    assert not pages.set_up.isEnabled()
    for _ in range(3):
        pages.roll.trigger()
    app.workspace.show_view("Front page")
    assert not pages.subject_actions
    pages.set_up.trigger()
    app.dialog.sides.sides[0].setCurrentIndex(2)
    app.click(app.dialog.ok)
    finish(app)
    app.workspace.show_view("Front page")
    pages.battle.trigger()
    ids = list(app.document.campaign.subjects)
    assert [side.id for side in app.dialog.report.sides] == [ids[2], ids[1]]
    app.dialog.done(0)


def test_from_the_builder_through_a_battle_to_a_pdf(app, pages, tmp_path):
    pages.roll.trigger()
    pages.new.trigger()
    builder = app.dialog
    app.type("The <b>Crows", into=builder.name)
    app.click(builder.units.add)
    assert "needs 3 to 20 models" in builder.faults.text()
    app.type("Grald", into=builder.form.name)
    for gear in ("Shield", "Light Armour"):
        tick(builder, builder.form.wargear, gear)
    tick(builder, builder.form.gifts, "Brutal Pick")
    app.type("Widow", into=builder.form.gift_name)
    tick(builder, builder.form.items, "Cinder Amulet")
    for _ in range(12):
        app.click(builder.another)
    assert builder.meters[0].accessibleName() == "Points 104 of 100"
    assert not builder.ok.isEnabled()
    builder.quantity.stepDown()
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
    assert form.verdict.text() == "Won by the <b>Crows, with the most shards."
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
    assert in_sentence(app.champion.name) in form.verdict.text()
    pick(form.sides.sides[1], app.champion.name)
    assert "cannot fight itself" in form.verdict.text() and not form.ok.isEnabled()


def open_battle(app, pages, camp):
    app.document.commit("Found", Outcome(camp.campaign, camp.id))
    app.workspace.go_to(camp.id)
    pages.battle.trigger()
    return app.dialog


def test_ten_hounds_are_one_row_and_a_lost_standard_fells_its_bearer(app, pages):
    camp = Camp(*twelve(a="champions-standard")[:2], *["chaos-warhound"] * 10)
    form = open_battle(app, pages, camp)
    page = form.pages[0]
    reports = page.reports_model
    assert (reports.rowCount(), reports.index(2, 0).data()) == (3, "10 Chaos Warhounds")
    app.edit_cell(page.table, 2, 1)
    app.type("7")
    assert "Side 2: 42 " in form.scores.text()
    reports.setData(reports.index(2, 3), 10)
    assert [reports.index(2, column).data() for column in (1, 3)] == ["7 of 10", "3 of 10"]

    pick(form.sides.scenarios, "3.")
    page = form.pages[0]
    bearer = page.reports_model.index(1, 1)
    page.ticks["lost_standard"].setChecked(True)
    assert bearer.data(CHECK) is Qt.CheckState.Checked and "Side 2: 60 " in form.scores.text()
    page.ticks["lost_standard"].setChecked(False)
    assert bearer.data(CHECK) is Qt.CheckState.Unchecked


def test_the_battle_form_knows_the_monster_that_was_set_up(app, pages):
    camp = Camp()
    sides = [camp.side(), SideReport(name="Sam's")]
    camp.play(SetUp(scenario(4), sides), {"monster": ["Chimera", "Ghorgon"]})
    form = open_battle(app, pages, camp)
    assert [side.monster for side in form.report.sides] == ["Chimera", "Ghorgon"]
    assert list(faults(form)) == []


def test_the_post_game_shows_the_model_and_the_eye_for_a_roll_that_drops_a_die(app, pages):
    camp = Camp()
    form = open_battle(app, pages, camp)
    reports = form.pages[0].reports_model
    reports.setData(reports.index(1, 1), Qt.CheckState.Checked.value, CHECK)
    reports.setData(reports.index(1, 2), 3)
    app.click(form.ok)
    wizard = app.dialog
    view = wizard.request_view
    assert view.rules.isVisible() and view.heading.text == camp.band[2].name
    assert wizard.preview.stats.figures.columns[0] == "M"
    assert "e-roll" not in wizard.reroll.text().replace("&", "")
    app.enter("4")
    assert view.heading.text == camp.band[1].name
    app.click(wizard.bar.buttons[1])
    app.enter("6")
    assert "drops one" in wizard.bar.prompt.text()
    assert view.table.isVisible() and view.heading.text == "Eye of the Gods"


def test_models_behave(app, pages, qtmodeltester):
    app.menus.examples["warbands"].trigger()
    app.to_sheet()
    pages.battle.trigger()
    pick(app.dialog.sides.scenarios, "7.")
    qtmodeltester.check(app.dialog.pages[3].reports_model, force_py=True)
    app.dialog.done(0)
    pages.by_hand.trigger()
    qtmodeltester.check(app.dialog.list.items, force_py=True)


def test_editing_by_hand_switches_and_the_underdog(app, pages):
    pages.roll.trigger()
    assert not pages.summon.isEnabled()
    pages.house_rules.trigger()
    app.dialog.switches["underdog"].setChecked(True)
    app.click(app.dialog.ok)
    assert house_rules(app.document.campaign).underdog
    strength, count = (
        app.champion.band.champion.rating(Stat.S).value,
        len(app.champion.band.models),
    )
    pages.by_hand.trigger()
    app.dialog.form.adjustments[Stat.S].setValue(2)
    app.dialog.bank.setValue(30)
    app.answers = [Button.Cancel]
    app.press(Qt.Key.Key_Escape)
    app.click(app.dialog.ok)
    band = app.champion.band
    assert (band.champion.rating(Stat.S).value, band.fortunes.bank) == (strength + 2, 30)
    pages.summon.trigger()
    app.enter("160")
    app.click(app.dialog.roll)
    app.click(app.dialog.ok)
    assert len(app.champion.band.models) > count and app.champion.band.value == 100


def test_a_band_outlives_a_change_to_its_catalogue_until_it_is_updated(app, pages):
    pages.new.trigger()
    for _ in range(5):
        app.click(app.dialog.units.add)
    app.click(app.dialog.ok)
    shop = WorkshopDriver(app, table_ids.WARRIORS)
    shop.set(0, "S", "5")
    app.menus.campaign.trigger()
    assert app.champion.band[1].rating(Stat.S).value == 3
    app.click(app.workspace.outdated.review)
    app.click(app.dialog.all)
    app.click(app.dialog.ok)
    assert {each.rating(Stat.S).value for each in app.champion.band.models} == {5}
    assert not app.workspace.outdated.review.isVisible()


def test_an_army_book_of_the_gms_own(app, pages):
    pages.new_book.trigger()
    app.enter("Chaos Dwarfs")
    shop = WorkshopDriver(app, "warbands/units-chaos-dwarfs")
    shop.set(0, "Points", "12")
    shop.grid.insert.trigger()
    app.enter("Slave")
    app.window.pack_editor.autosave.save()
    app.start().window.plugins["warbands"].new.trigger()
    pick(app.dialog.units.book, "Chaos Dwarfs")
    rows = app.dialog.units.list.items.rows
    assert "12 points, Core" in rows[0].plain and len(rows) == 2


@pytest.mark.thorough
def test_every_file_of_the_newer_games_opens_takes_a_row_and_can_be_tried(app, pages):
    shop = WorkshopDriver(app, table_ids.EYE)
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


def test_enter_in_a_name_does_not_close_the_builder(app, pages):
    pages.new.trigger()
    builder = app.dialog
    app.click(builder.roll)
    app.enter("Ulf", into=builder.form.name)
    assert (app.dialog, app.document.campaign.subjects) == (builder, {})


def test_with_several_foes_nobody_is_out_of_action_without_a_tick_that_shows_it(qapp):
    camp = Camp()
    foe_by_model = {1: None, 2: 0, 3: 2}
    earlier = {id: ModelReport(out=True, out_to=foe) for id, foe in foe_by_model.items()}
    sides = [camp.side(earlier), *[SideReport(name="Theirs")] * 3]
    parent = QObject()
    reports = ModelReportsModel(parent, scenario(7), sides, 0, camp.band)
    assert [id for id, report in reports.by_model_id.items() if report.out] == [3]
