import json
from fractions import Fraction

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit

from chaos_sheet.__main__ import main
from chaos_sheet.bundled import TABLES
from chaos_sheet.controllers.shelf import open_library
from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.terms import Kind
from chaos_sheet.storage.campaigns import load_campaign
from chaos_sheet.ui.widgets.messages import Button
from tests.support import one_row_table, write_pack

CTRL = Qt.KeyboardModifier.ControlModifier
IRON_HIDE = '{ do = "add", stat = "T", amount = 1 }'


def table_text(dice, **rows):
    listed = (
        f'[[rows]]\nid = "{name.lower()}"\nname = "{name}"\nroll = "{span}"\n'
        for name, span in rows.items()
    )
    return f'name = "Mine"\ndice = "{dice}"\n' + "".join(listed)


class Shop:
    def __init__(self, gm, id):
        self.gm = gm
        gm.menus.tables.trigger()
        self.screen, self.commands = gm.window.tables.screen, gm.window.tables
        self.screen.open(id)
        self.editor, self.grid = self.screen.editor, self.screen.editor.grid

    @property
    def file(self):
        return self.editor.file

    def column(self, title):
        entries = self.grid.entries
        return [
            entries.index(n, entries.columns.index(title)).data() for n in range(entries.rowCount())
        ]

    def start_typing(self, row, title, text):
        self.gm.edit_cell(self.grid, row, self.grid.entries.columns.index(title))
        self.gm.type(text)

    def set(self, row, title, text):
        self.start_typing(row, title, text)
        self.gm.enter()

    def tab(self, panel):
        self.editor.tabs.setCurrentWidget(panel)
        return panel


@pytest.fixture
def own(home):
    return lambda files: write_pack(home / "packs" / "Mine", files)


def reward_with(gm, typed):
    gm.menus.campaign.trigger()
    gm.champions.champion.reward.trigger()
    gm.enter(typed)
    gm.click(gm.dialog.play_out)
    gm.click(gm.dialog.finish)


def test_a_saved_champion_outlives_every_change_to_his_homebrew(gm, own, tmp_path):
    own(
        {homes.REWARDS: one_row_table(IRON_HIDE, more='[[rows]]\nid = "b"\nname = "B"\nroll = "0"')}
    )
    reward_with(gm.with_grald(), "1")
    grald, shop, stack = gm.champion, Shop(gm, homes.REWARDS), gm.window.workshop.undo_stack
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
        gm.menus.tables.trigger()
        shop.tab(shop.editor.row)
        shop.grid.choose(0)
        change()
        gm.menus.campaign.trigger()
        assert notice in gm.workspace.outdated.text()
        assert gm.page.profile.model().index(0, 4).data() == "5"
        gm.desk.save(tmp_path / "c.toml")
        assert load_campaign(tmp_path / "c.toml").subjects[grald.id] == grald
        gm.menus.print.trigger()
        gm.paths.append(tmp_path / "g.pdf")
        gm.click(gm.dialog.pdf_button)
        assert "Iron Hide" in PdfReader(tmp_path / "g.pdf").pages[0].extract_text()
    stack.setIndex(0)
    assert not gm.workspace.outdated.isVisible()
    stack.setIndex(2)
    gm.click(gm.workspace.review)
    assert "+1 Toughness" in gm.dialog.list.passages.rows[0].plain
    gm.click(gm.dialog.all)
    gm.click(gm.dialog.ok)
    assert (gm.champion.standing.value(Stat.T), gm.workspace.outdated.isVisible()) == (6, False)


def test_keeping_the_old_row_is_remembered_until_it_changes_again(gm):
    shop = Shop(gm.with_grald(), homes.BOONS)
    armour = shop.column("Name").index("Chaos Armour")
    shop.set(armour, "Text", "Rustless.")
    shop.commands.affected.trigger()
    gm.click(gm.dialog.ok)
    assert gm.desk.outdated([gm.champion]) == []
    shop.set(armour, "Text", "Rusty.")
    assert len(gm.desk.outdated([gm.champion])) == 1


def test_an_overlap_and_a_gap_show_as_he_types_and_the_odds_survive_a_rebalance(gm, own):
    own({"champions/t": table_text("D100", A="1-49", B="50", C="51-52", D="53-100")})
    shop = Shop(gm.start(), "champions/t")
    shop.start_typing(2, "Range", "50")
    both = "Gap: no row covers 51-52. Overlap: more than one row covers 50."
    assert shop.editor.warning.text() == both
    gm.enter()
    assert shop.editor.warning.text() == both
    shop.set(2, "Range", "51-52")
    assert not shop.editor.warning.isVisible()
    shop.commands.duplicate.trigger()
    shop.grid.rebalance.trigger()
    assert (shop.file.id, shop.column("Chance")) == (
        "champions/mine-copy",
        ["49%", "1%", "2%", "48%"],
    )
    shop.grid.even.trigger()
    gm.menus.undo.trigger()
    assert shop.column("Chance") == ["49%", "1%", "2%", "48%"]


def by_typing(shop):
    shop.set(0, "Range", "1-4")
    shop.start_typing(1, "Range", "5-6")


def by_weights(shop):
    shop.set(0, "Weight", "4")
    shop.start_typing(1, "Weight", "2")


def by_dragging(shop):
    bar, mouse, left = shop.editor.bar, shop.gm.qtbot, Qt.MouseButton.LeftButton
    mouse.mousePress(bar, left, pos=QPoint(round(bar.x_of(4)), 10))
    for total in (3, 5):
        mouse.mouseMove(bar, QPoint(round(bar.x_of(total)), 10))
    mouse.mouseRelease(bar, left, pos=QPoint(round(bar.x_of(5)), 10))
    assert shop.gm.window.workshop.undo_stack.count() == 1


@pytest.mark.parametrize("edit", [by_typing, by_weights, by_dragging])
def test_the_last_edit_is_saved_and_a_physical_die_uses_it(gm, own, edit):
    own({homes.REWARDS: table_text("D6", A="1-3", B="4-6")})
    edit(Shop(gm.with_grald(), homes.REWARDS))
    gm.press(Qt.Key.Key_S, CTRL)
    assert [str(row.roll) for row in open_library().table(homes.REWARDS).entries] == ["1-4", "5-6"]
    gm.menus.campaign.trigger()
    gm.champions.champion.reward.trigger()
    for bad in ("0", "7", "x"):
        gm.enter(bad)
        assert gm.dialog.sitting.exchanges == []
    gm.enter("4")
    gm.click(gm.dialog.play_out)
    gm.click(gm.dialog.finish)
    assert [gift.name for gift in gm.champion.standing.of_kind(Kind.GIFT)] == ["Chaos Armour", "A"]
    assert [
        t.result for step in gm.champion.steps for t in step.throws if t.table == homes.REWARDS
    ] == ["A"]


def test_three_deleted_rows_return_together_and_shipped_files_are_never_written(gm, home):
    shipped = (TABLES / "champions" / "rewards.toml").read_bytes()
    shop = Shop(gm.start(), homes.REWARDS)
    before = list(shop.file.entries)
    shop.grid.setFocus()
    gm.press(Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    gm.press(Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    gm.press(Qt.Key.Key_Delete)
    copy = home / "packs" / "My tables" / "champions" / "rewards.toml"
    gm.qtbot.waitUntil(copy.exists)
    assert (len(shop.file.entries), shop.file.gaps) == (7, [])
    assert "Not there" in shop.tab(shop.editor.changes).list.passages.rows[0].plain
    for step, rows in ((gm.menus.undo, 10), (gm.menus.redo, 7), (gm.menus.undo, 10)):
        step.trigger()
        assert len(shop.file.entries) == rows
    gm.menus.save.trigger()
    assert (list(shop.file.entries), copy.exists()) == (before, False)
    assert (TABLES / "champions" / "rewards.toml").read_bytes() == shipped


def test_a_row_is_inserted_given_an_effect_from_pickers_and_tried(gm):
    shop = Shop(gm.start(), "champions/gifts-nurgle")
    shop.grid.insert.trigger()
    gm.enter("Bark")
    gm.click(shop.editor.row.editors["effects"].add)
    dialog, parts = gm.dialog, gm.dialog.editor.own.parts
    assert not dialog.ok.isEnabled()
    parts["stat"].box.setCurrentText("Toughness")
    gm.type("2", into=parts["amount"].box)
    assert dialog.reading.text() == "+2 Toughness."
    gm.click(dialog.ok)
    gm.click(shop.tab(shop.editor.trial).give)
    assert "T\xa0+2" in shop.editor.trial.events.passages.rows[0].plain
    odds = [[figure.value for figure in row] for row in shop.tab(shop.editor.odds).results.rows]
    assert ["1%", "new", "Bark"] in odds
    assert ["5%", "6%", "Face of Nurgle"] in odds
    assert gm.desk.campaign.subjects == {}


def test_the_pickers_can_say_every_shipped_effect(gm, library):
    shop = Shop(gm.start(), homes.REWARDS)
    gm.click(shop.editor.row.editors["effects"].add)
    editor, schema = gm.dialog.editor, shop.editor.row.schema
    effects = (effect for file in library for entry in file.entries for effect in entry.effects)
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


def test_a_dead_reference_and_a_loop_are_shown(gm):
    shop = Shop(gm.start(), "champions/gift-skin")
    shop.editor.row.editors["effects"]._change([{"do": "grant", "rule": "champions/gift-skin/red"}])
    assert "loop" in shop.editor.warning.text()
    shop.screen.open(homes.TRAITS)
    shop.grid.delete.trigger()
    shop.screen.open(homes.BOONS)
    assert 'Frenzy: dead reference. There is no "frenzy"' in shop.editor.warning.text()


def test_changing_the_dice_keeps_the_odds_and_bad_input_changes_nothing(gm):
    shop = Shop(gm.start(), homes.REWARDS)
    odds = shop.column("Chance")
    for dice in ("D1000", "D4"):
        shop.editor.dice.selectAll()
        gm.enter(dice, into=shop.editor.dice)
    assert "only 4 totals" in shop.editor.warning.text()
    shop.set(0, "Range", "9-1")
    assert (str(shop.file.dice), shop.column("Chance"), gm.window.workshop.undo_stack.count()) == (
        "D1000",
        odds,
        1,
    )


def test_a_catalogue_is_edited_in_the_same_grid_and_only_the_differences_are_kept(gm, home):
    shop = Shop(gm.start(), homes.CREATURES)
    shop.set(0, "WS", "2D10+40")
    shop.set(0, "W", "lots")
    assert "is not dice" in shop.editor.warning.text()
    shop.grid.insert.trigger()
    gm.enter("Bog Witch")
    shop.grid.choose(1)
    shop.grid.delete.trigger()
    gm.menus.save.trigger()
    [own] = gm.desk.shelf.packs[0].files.values()
    assert ([entry.id for entry in own.entries], own.removed) == (
        ["human", "bog-witch"],
        ("dwarf",),
    )
    assert list(open_library().catalogue(homes.CREATURES).entries) == list(shop.file.entries)


def test_search_and_a_broken_file(gm, own):
    own({"champions/gifts-khorne": 'name = "Gra'})
    shop = Shop(gm.start(), "champions/gifts-khorne")
    assert "gifts-khorne.toml: line 1" in shop.screen.reason.text()
    shop.screen.browser.words.setText("razor sharp")
    assert set(shop.screen.browser._items) == {
        "Careers",
        "champions/gifts-khorne",
        homes.ATTRIBUTES,
    }


def test_packs_are_turned_off_per_campaign_and_shared_as_one_file(gm, own, tmp_path):
    own({homes.REWARDS: one_row_table()})
    gm.with_grald().window.tables.packs.trigger()
    dialog = gm.dialog
    dialog.list.setFocus()
    gm.press(Qt.Key.Key_Space)
    assert (gm.desk.campaign.packs_off, len(gm.desk.library.table(homes.REWARDS).entries)) == (
        ("Mine",),
        10,
    )
    gm.paths += [tmp_path / "Mine.chaospack"] * 2
    gm.click(dialog.share)
    gm.click(dialog.add)
    assert [pack.name for pack in gm.window.workshop.in_use] == ["Mine 2"]
    assert len(gm.desk.library.table(homes.REWARDS).entries) == 1
    gm.click(dialog.new)
    gm.enter("Spare")
    assert dialog.target.currentText() == "Spare"


def test_a_new_god_works_wherever_the_four_do(gm, capsys, tmp_path):
    gm.start().champions.new_god.trigger()
    dialog = gm.dialog
    gm.type("Malal")
    dialog.number.setValue(11)
    dialog.mark.set_value(
        {"text": "Spite: +2 S.", "effects": [{"do": "add", "stat": "S", "amount": 2}]}
    )
    dialog.about.set_value(
        {"hunting_beast": "champions/creatures/bear", "spells": ["champions/spells/fire-ball"]}
    )
    for table, parts in (("champions/gifts-khorne", 3), ("champions/gifts-nurgle", 1)):
        dialog.mix[table].setValue(parts)
    gm.click(dialog.ok)
    table = gm.window.tables.screen.file
    assert (table.id, table.chance(table.by_id["crossbreed"])) == (
        "champions/gifts-malal",
        pytest.approx(Fraction(45, 400), abs=0.001),
    )
    gm.menus.save.trigger()
    assert (
        main(
            [
                "roll",
                "--god",
                "malal",
                "--rewards",
                "2",
                "--no-retinue",
                "--seed",
                "1",
                "--json",
                "--dice",
                "champions/rewards=70,59",
            ]
        )
        == 0
    )
    [champion] = json.loads(capsys.readouterr().out)["champions"]
    assert (
        champion["gifts"][0]["name"],
        sum(f["role"] == "spawn" for f in champion["retinue"]),
    ) == ("Mark of Malal", 11)
    assert "champions/gifts-malal" in [roll["table"] for roll in champion["rolls"]]
    gm.champions.champion.new.trigger()
    gm.dialog.gods.setCurrentIndex(gm.dialog.gods.model().index(5, 0))
    gm.click(gm.dialog.roll)
    assert (gm.page.isVisible(), gm.page.header.rank.text().startswith("Champion of Malal")) == (
        True,
        True,
    )


def test_a_table_is_made_exported_and_printed(gm, tmp_path):
    shop = Shop(gm.start(), homes.REWARDS)
    shop.commands.new.trigger()
    gm.dialog.findChildren(QLineEdit)[1].setText("2D6")
    gm.enter("Omens")
    shop.set(0, "Name", "Two moons")
    gm.paths += [tmp_path / "omens.md", tmp_path / "omens.pdf"]
    shop.commands.exports[0].trigger()
    gm.menus.print.trigger()
    gm.click(gm.dialog.pdf_button)
    assert "Two moons" in (tmp_path / "omens.md").read_text("utf-8")
    assert "Two moons" in PdfReader(tmp_path / "omens.pdf").pages[0].extract_text()


def test_a_pasted_table_replaces_the_one_on_show_and_can_be_undone(gm):
    shop = Shop(gm.start(), "champions/gifts-khorne")
    shop.commands.replace.trigger()
    gm.dialog.read_text("D6 Gift\n1-3 Horns: +1 A\n4-6 Aggression Bonus")
    gm.click(gm.dialog.ok)
    assert [len(row.effects) for row in shop.file.entries] == [1, 3]
    gm.menus.undo.trigger()
    assert len(shop.file.entries) == 19


def test_tables_that_cannot_be_written_are_not_lost_silently(gm, home):
    shop = Shop(gm.start(), homes.REWARDS)
    (home / "packs").write_text("In the way.")
    shop.set(0, "Name", "Warp")
    gm.qtbot.waitUntil(gm.window.notice.isVisible)
    gm.answers.append(Button.Cancel)
    assert not gm.window.close()
    (home / "packs").unlink()


def test_careers_are_simulated_in_the_background(gm):
    shop = Shop(gm.start(), "Careers")
    view = shop.screen.pages["Careers"]
    view.count.setItemData(0, 300)
    gm.click(view.start)
    assert view.start.text() == "Cancel"
    gm.qtbot.waitUntil(lambda: view.careers is not None, timeout=60_000)
    assert sum(each.value for each in view.fates.values) == pytest.approx(100)
    assert sum(each.value for each in view.lengths.values) == pytest.approx(100)
    assert all(each.margin > 0 for each in view.growth.values)


def test_the_first_row_is_highlighted_when_the_workshop_is_opened_by_its_shortcut(gm):
    gm.start().press(Qt.Key.Key_2, CTRL)
    grid = gm.window.tables.screen.editor.grid
    assert (grid.chosen, grid.delete.isEnabled()) == ([0], True)
