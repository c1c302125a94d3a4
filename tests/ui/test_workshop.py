import pytest
from attrs import evolve
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt

from chaos_sheet.bundled import TABLES
from chaos_sheet.controllers.packs.installed import open_library
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.wfrp.effects import Conditional
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.tables import Source
from tests.helpers import ChampionDriver, load_campaign, one_row_table
from tests.ui.helpers import IRON_HIDE, WorkshopDriver, reward_with, table_text

CTRL = Qt.KeyboardModifier.ControlModifier


def test_a_saved_champion_outlives_every_change_to_his_homebrew(app, own, tmp_path):
    own(
        {
            table_ids.REWARDS: one_row_table(
                IRON_HIDE, more='[[rows]]\nid = "b"\nname = "B"\nroll = "0"'
            )
        }
    )
    reward_with(app.with_grald(), "1")
    grald, shop, stack = (
        app.champion,
        WorkshopDriver(app, table_ids.REWARDS),
        app.window.pack_editor.undo_stack,
    )
    for change, notice in (
        (lambda: shop.set(0, "Name", "Brass Hide"), "Iron Hide has changed"),
        (
            lambda: shop.editor.row.editors["effects"]._change(
                [{"do": "add", "stat": "T", "amount": 2}]
            ),
            "has changed",
        ),
        (shop.grid.delete.trigger, "Iron Hide is missing"),
        (shop.tab(shop.editor.changes).restore.click, "Iron Hide is missing"),
    ):
        app.menus.tables.trigger()
        shop.tab(shop.editor.row)
        shop.grid.choose(0)
        change()
        app.menus.campaign.trigger()
        assert notice in app.workspace.outdated.words.text()
        assert app.page.profile.model().index(0, 4).data() == "5"
        app.document.save(tmp_path / "c.toml")
        assert load_campaign(tmp_path / "c.toml").subjects[grald.id] == grald
        app.menus.print.trigger()
        app.paths.append(tmp_path / "g.pdf")
        app.click(app.dialog.pdf_button)
        assert "Iron Hide" in PdfReader(tmp_path / "g.pdf").pages[0].extract_text()
    stack.setIndex(0)
    assert not app.workspace.outdated.isVisible()
    stack.setIndex(2)
    app.click(app.workspace.outdated.review)
    assert "+1 Toughness" in app.dialog.list.items.rows[0].plain
    app.click(app.dialog.all)
    app.click(app.dialog.ok)
    assert (app.champion.state.value(Stat.T), app.workspace.outdated.isVisible()) == (6, False)


def test_keeping_the_old_row_is_remembered_until_it_changes_again(app):
    shop = WorkshopDriver(app.with_grald(), table_ids.BOONS)
    armour = shop.column("Name").index("Chaos Armour")
    shop.set(armour, "Text", "Rustless.")
    shop.commands.affected.trigger()
    app.click(app.dialog.ok)
    assert app.document.outdated([app.champion]) == []
    shop.set(armour, "Text", "Rusty.")
    assert len(app.document.outdated([app.champion])) == 1


def test_a_renamed_row_is_not_new_to_the_odds(app, own):
    own({"champions/t": table_text("D6", Ash="1-3", Box="4-6")})
    shop = WorkshopDriver(app.start(), "champions/t")
    shop.set(0, "Name", "Elm")
    odds = [[figure.value for figure in row] for row in shop.tab(shop.editor.odds).results.rows]
    assert odds == [["50%", "", "Elm"], ["50%", "", "Box"]]


def test_a_changed_god_is_listed_once_for_a_warband_and_updates_it_all(app):
    app.start().adopt(ChampionDriver(app.document.library).lead("khorne", 44, name="Grald"))
    gods = app.document.library.catalogue(table_ids.GODS)
    repainted = [evolve(god, colour="#123456") for god in gods.entries]
    app.window.pack_editor.put("Paint", [evolve(gods, entries=repainted)])
    app.window.tables.affected.trigger()
    [item] = app.dialog.list.items.rows
    everyone = len(app.document.campaign.subjects)
    assert f"Grald and {everyone - 1} follower" in item.plain
    app.click(app.dialog.all)
    app.click(app.dialog.ok)
    colours = [subject.god.colour for subject in app.document.campaign.subjects.values()]
    assert colours == ["#123456"] * everyone


def test_a_gap_shows_as_he_types_and_the_odds_survive_a_rebalance(app, own):
    own({"champions/t": table_text("D100", A="1-49", B="50", C="51-52", D="53-100")})
    shop = WorkshopDriver(app.start(), "champions/t")
    shop.start_typing(3, "Range", "53-90")
    assert shop.editor.warning.text() == "Gap: no row covers 91-100."
    app.enter()
    assert shop.editor.warning.text() == "Gap: no row covers 91-100."
    shop.set(3, "Range", "53-00")
    assert not shop.editor.warning.isVisible()
    shop.commands.duplicate.trigger()
    shop.grid.rebalance.trigger()
    assert (shop.file.id, shop.column("Chance")) == (
        "champions/mine-copy",
        ["49%", "1%", "2%", "48%"],
    )
    shop.grid.even.trigger()
    app.menus.undo.trigger()
    assert shop.column("Chance") == ["49%", "1%", "2%", "48%"]


def test_a_copy_of_a_table_rolls_again_on_itself(app):
    shop = WorkshopDriver(app.start(), "champions/attribute-animal-part")
    shop.commands.duplicate.trigger()
    [row] = [row for row in shop.file.entries if row.name == "Two parts"]
    assert shop.file.id != "champions/attribute-animal-part"
    assert {reference.target for reference in row.references()} == {shop.file.id}


def test_a_typed_range_moves_its_neighbours_and_a_typed_weight_keeps_the_die(app, own):
    own({"champions/t": table_text("D100", A="1-49", B="50", C="51-60", D="61-100")})
    shop = WorkshopDriver(app.start(), "champions/t")
    shop.set(0, "Range", "1-55")
    assert shop.column("Range") == ["01–55", "56", "57–60", "61–00"]
    assert shop.editor.report.text() == "B is now 56. C is now 57–60."
    shop.set(0, "Range", "1-98")
    assert "no room on D100 for D" in shop.editor.warning.text()
    shop.set(0, "Weight", "10")
    assert (str(shop.file.dice), shop.column("Weight")) == ("D100", ["10", "2", "8", "80"])
    assert app.window.pack_editor.undo_stack.count() == 2
    shop.editor.dice.selectAll()
    app.enter("2D6", into=shop.editor.dice)
    shop.set(0, "Weight", "5")
    assert shop.editor.report.text() == "The nearest weight that 2D6 allows is 6."


def test_dragged_column_widths_belong_to_their_table_and_are_remembered(app, qtbot):
    shop = WorkshopDriver(app.start(), table_ids.ATTRIBUTES)
    other_width = shop.grid.columnWidth(1)
    shop.screen.open(table_ids.REWARDS)
    header = shop.grid.header
    wanted = header.sectionSize(1) + 70
    edge = QPoint(header.sectionViewportPosition(2) - 1, 8)
    qtbot.mousePress(header.viewport(), Qt.MouseButton.LeftButton, pos=edge)
    qtbot.mouseMove(header.viewport(), edge + QPoint(70, 0))
    qtbot.mouseRelease(header.viewport(), Qt.MouseButton.LeftButton, pos=edge + QPoint(70, 0))
    shop.screen.open(table_ids.ATTRIBUTES)
    assert shop.grid.columnWidth(1) == other_width
    assert WorkshopDriver(app.start(), table_ids.REWARDS).grid.columnWidth(1) == wanted


def test_a_row_is_his_once_he_rewrites_it_but_not_for_a_change_of_odds(app):
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    shop.set(0, "Weight", "20")
    shop.set(1, "Range", "21-30")
    shop.paste(2, "Name", shop.file.entries[2].name)
    assert {row.source for row in shop.file.entries} == {Source.RULES}
    shop.set(0, "Name", "Typed")
    shop.set(1, "Text", "In the panel.")
    shop.paste(2, "Text", "Pasted.")
    sources = [row.source for row in open_saved(app).table(table_ids.REWARDS).entries]
    assert sources[:4] == [Source.MINE, Source.MINE, Source.MINE, Source.RULES]
    assert shop.editor.origin.text().endswith("source: mine, rules")
    shop.screen.open(table_ids.CREATURES)
    shop.set(0, "WS", "40")
    shop.paste(1, "T", "6")
    assert [entry.source.is_the_gms for entry in shop.file.entries[:3]] == [True, True, False]


def test_only_the_tabs_that_suit_the_file_are_offered(app, own):
    own({"general/weather": table_text("D6", Rain="1-3", Fog="4-6")})
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    tabs = shop.editor.tabs

    def offered(file_id):
        shop.screen.open(file_id)
        return [tabs.tabText(tab) for tab in range(tabs.count()) if tabs.isTabVisible(tab)]

    shop.tab(shop.editor.odds)
    assert offered(table_ids.CREATURES) == ["Row", "Try it", "Changes"]
    assert tabs.currentWidget() is shop.editor.row and shop.editor.row.entry.name == "Human"
    assert offered("general/weather") == ["Row", "Odds", "Changes"]


def test_typing_on_a_text_cell_goes_on_in_the_row_tab_and_enter_comes_back(app, own):
    own({"champions/t": table_text("D6", A="1-3", B="4-6")})
    shop = WorkshopDriver(app.start(), "champions/t")
    shop.tab(shop.editor.odds)
    shop.click_cell(1, "Text")
    app.type("L")
    assert shop.editor.tabs.currentWidget() is shop.editor.row
    assert shop.editor.row.isAncestorOf(app.focus)
    app.enter("ong.")
    assert (shop.column("Text"), app.focus) == (["", "Long."], shop.grid)


def open_saved(app):
    app.window.pack_editor.autosave.save()
    return open_library()


def by_typing(shop):
    shop.start_typing(1, "Range", "5-6")


def by_weights(shop):
    shop.start_typing(1, "Weight", "2")


def by_dragging(shop):
    bar, mouse, left = shop.editor.bar, shop.app.qtbot, Qt.MouseButton.LeftButton

    def start_of(total):
        return QPoint(round(bar.width() * (total - 1) / 6), 10)

    mouse.mousePress(bar, left, pos=start_of(4))
    for total in (3, 5):
        mouse.mouseMove(bar, start_of(total))
    mouse.mouseRelease(bar, left, pos=start_of(5))
    assert shop.app.window.pack_editor.undo_stack.count() == 1


@pytest.mark.parametrize("edit", [by_typing, by_weights, by_dragging])
def test_the_last_edit_is_saved_and_a_physical_die_uses_it(app, own, edit, tmp_path):
    own({table_ids.REWARDS: table_text("D6", A="1-3", B="4-6")})
    edit(WorkshopDriver(app.with_grald(), table_ids.REWARDS))
    app.paths.append(tmp_path / "rivals.toml")
    app.press(Qt.Key.Key_S, CTRL)
    assert [str(row.roll) for row in open_library().table(table_ids.REWARDS).entries] == [
        "1-4",
        "5-6",
    ]
    app.menus.campaign.trigger()
    app.champions.champion.reward.trigger()
    for bad in ("0", "7", "x"):
        app.enter(bad)
        assert app.dialog.interactive_run.answered == []
    app.enter("4")
    app.click(app.dialog.play_out)
    app.click(app.dialog.finish)
    assert [gift.name for gift in app.champion.state.of_kind(Kind.GIFT)] == ["Chaos Armour", "A"]
    assert [
        t.result for step in app.champion.steps for t in step.throws if t.table == table_ids.REWARDS
    ] == ["A"]


def test_three_deleted_rows_return_together_and_shipped_files_are_never_written(app, home):
    shipped = (TABLES / "champions" / "rewards.toml").read_bytes()
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    before = list(shop.file.entries)
    shop.grid.setFocus()
    app.press(Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    app.press(Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    app.press(Qt.Key.Key_Delete)
    copy = home / "packs" / "My tables" / "champions" / "rewards.toml"
    app.qtbot.waitUntil(copy.exists)
    assert (len(shop.file.entries), shop.file.gaps) == (7, [])
    assert "Not there" in shop.tab(shop.editor.changes).list.items.rows[0].plain
    for step, rows in ((app.menus.undo, 10), (app.menus.redo, 7), (app.menus.undo, 10)):
        step.trigger()
        assert len(shop.file.entries) == rows
    app.menus.save.trigger()
    assert (list(shop.file.entries), copy.exists()) == (before, False)
    assert (TABLES / "champions" / "rewards.toml").read_bytes() == shipped


def test_a_row_is_inserted_given_an_effect_from_pickers_and_tried(app):
    shop = WorkshopDriver(app.start(), "champions/gifts-nurgle")
    shop.grid.insert.trigger()
    app.enter("Bark")
    app.click(shop.editor.row.editors["effects"].add)
    dialog, parts = app.dialog, app.dialog.editor.own.parts
    assert not dialog.ok.isEnabled()
    parts["stat"].box.setCurrentText("Toughness")
    app.type("2", into=parts["amount"].box)
    assert dialog.reading.text() == "+2 Toughness."
    app.click(dialog.ok)
    app.click(shop.tab(shop.editor.trial).give)
    assert "T\xa0+2" in shop.editor.trial.events.items.rows[0].plain
    odds = [[figure.value for figure in row] for row in shop.tab(shop.editor.odds).results.rows]
    assert ["1%", "new", "Bark"] in odds
    assert ["5%", "6%", "Face of Nurgle"] in odds
    assert app.document.campaign.subjects == {}


@pytest.mark.parametrize("game", GAMES)
def test_the_pickers_can_say_every_shipped_effect(app, library, game):
    files = [file for file in library if file.id.startswith(f"{game}/")]
    shop = WorkshopDriver(app.start(), files[0].id)
    shop.grid.choose(0)
    app.click(shop.editor.row.editors["effects"].add)
    editor, schema = app.dialog.editor, shop.editor.row.schema
    effects = (effect for file in files for entry in file.entries for effect in entry.effects)
    shapes = {
        (effect.do, *schema.write(effect), *(schema.write(effect).get("when") or ())): effect
        for effect in effects
    }
    for _, effect in sorted(shapes.items()):
        editor.set_value({"do": effect.do, **schema.write(effect)})
        assert (
            schema.read(type(effect), {k: v for k, v in editor.value().items() if k != "do"})
            == effect
        )
        assert editor.conditional.isVisible() == isinstance(effect, Conditional)


def test_a_dead_reference_and_a_loop_are_shown(app):
    shop = WorkshopDriver(app.start(), "champions/gift-skin")
    shop.editor.row.editors["effects"]._change([{"do": "grant", "rule": "champions/gift-skin/red"}])
    assert "loop" in shop.editor.warning.text()
    shop.screen.open(table_ids.TRAITS)
    shop.grid.delete.trigger()
    shop.screen.open(table_ids.BOONS)
    assert 'Frenzy: dead reference. There is no "frenzy"' in shop.editor.warning.text()


def test_changing_the_dice_keeps_the_odds_and_bad_input_changes_nothing(app):
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    odds = shop.column("Chance")
    for dice in ("D1000", "D4"):
        shop.editor.dice.selectAll()
        app.enter(dice, into=shop.editor.dice)
    assert "only 4 totals" in shop.editor.warning.text()
    shop.set(0, "Range", "9-1")
    assert (
        str(shop.file.dice),
        shop.column("Chance"),
        app.window.pack_editor.undo_stack.count(),
    ) == (
        "D1000",
        odds,
        1,
    )


def test_a_catalogue_is_edited_in_the_same_grid_and_only_the_differences_are_kept(app, home):
    shop = WorkshopDriver(app.start(), table_ids.CREATURES)
    shop.set(0, "WS", "2D10+40")
    shop.set(0, "W", "lots")
    assert "is not dice" in shop.editor.warning.text()
    shop.grid.insert.trigger()
    app.enter("Bog Witch")
    shop.grid.choose(1)
    shop.grid.delete.trigger()
    app.menus.save.trigger()
    [own] = app.document.installed.packs[0].files.values()
    assert ([entry.id for entry in own.entries], own.removed) == (
        ["human", "bog-witch"],
        ("dwarf",),
    )
    assert list(open_library().catalogue(table_ids.CREATURES).entries) == list(shop.file.entries)


def test_one_who_was_kept_can_be_updated_later(app):
    shop = WorkshopDriver(app.with_grald(), table_ids.BOONS)
    shop.set(shop.column("Name").index("Chaos Armour"), "Text", "Rustless.")
    shop.commands.affected.trigger()
    app.click(app.dialog.ok)
    shop.commands.affected.trigger()
    assert "you kept the old one earlier" in app.dialog.list.items.rows[0].plain
    app.click(app.dialog.all)
    app.click(app.dialog.ok)
    assert "Rustless." in [held.text for held in app.champion.state.holdings.values()]
    assert app.champion.declined == ()


def test_words_and_effects_follow_each_other_in_one_undo_step(app):
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    number = shop.column("Name").index("Strength")
    before = shop.file.entries[number]
    shop.grid.choose(number)
    shop.editor.row.editors["effects"]._change([{"do": "add", "stat": "S", "amount": 1}])
    assert shop.file.entries[number].text == before.text.replace("+3", "+1") != before.text
    assert shop.editor.report.text() == "The words now say +1 S, to match the effect."
    app.menus.undo.trigger()
    assert shop.file.entries[number] == before
    shop.set(number, "Text", "+2 S.")
    assert [effect.amount for effect in shop.file.entries[number].effects] == [2]


def test_a_new_creature_has_a_plural_of_its_own(app):
    shop = WorkshopDriver(app.start(), table_ids.CREATURES)
    shop.grid.choose(shop.column("Name").index("Minotaur"))
    shop.grid.insert.trigger()
    app.enter("Hook Horror")
    assert (shop.file.entries[-1].plural, shop.file.entries[-1].text) == ("Hook Horrors", "")
    shop.set(len(shop.file.entries) - 1, "Name", "Hook Fly")
    assert shop.file.entries[-1].plural == "Hook Flies"


def test_a_double_click_on_delete_it_deletes_one_table(app, own, qtbot):
    own({table_ids.REWARDS: one_row_table(), "champions/omens": one_row_table()})
    shop = WorkshopDriver(app.start(), "champions/omens")
    button = shop.tab(shop.editor.changes).restore
    app.click(button)
    qtbot.mouseDClick(button, Qt.MouseButton.LeftButton)
    assert list(app.window.pack_editor.in_use[0].files) == [table_ids.REWARDS]


def test_a_rule_for_fights_is_made_in_the_effect_dialog(app):
    shop = WorkshopDriver(app.start(), "champions/attributes")
    shop.grid.choose(0)
    app.click(shop.editor.row.editors["effects"].add)
    dialog = app.dialog
    dialog.editor.kind.setCurrentIndex(dialog.editor.kind.findData("in-fight"))
    parts = dialog.editor.own.parts
    parts["on"].set_value("wounds")
    parts["test"].set_value("T")
    app.type("Numb", into=parts["name"].box)
    app.type("ws-10, S: -1", into=parts["changes"].box)
    assert "On wounding, the foe tests T or is Numb (-10 WS, -1 S)." in dialog.reading.text()
    assert dialog.height() <= 680
    app.type(", Luck 3")
    assert not dialog.ok.isEnabled() and "Luck" in dialog.reading.text()


def test_restoring_a_catalogue_keeps_the_entries_that_he_added(app, own, library):
    entry = '[[entries]]\nid = "{}"\nname = "Mine"\n'
    own({"champions/traits": f'name = "Traits"\n{entry.format("frenzy")}{entry.format("glowing")}'})
    shop = WorkshopDriver(app.start(), "champions/traits")
    app.click(shop.tab(shop.editor.changes).restore)
    assert shop.file.by_id["frenzy"] == library.catalogue("champions/traits").by_id["frenzy"]
    assert "glowing" in shop.file.by_id
