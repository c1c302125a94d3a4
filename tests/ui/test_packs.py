import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from chaos_sheet.__main__ import main
from chaos_sheet.domain.campaign import CampaignPacks
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.storage.pack_archives import write_archive
from chaos_sheet.storage.packs import read_pack
from chaos_sheet.ui.widgets.messages import Button
from chaos_sheet.ui.workshop.pack_users import who_shares
from tests.helpers import load_campaign, one_row_table, write_pack
from tests.ui.helpers import WorkshopDriver

MALAL = """name = "Gods"
[[entries]]
id = "malal"
name = "Malal"
colour = "#222222"
gifts = "champions/gifts-malal"
"""


def first_reward(app):
    return app.document.library.table(table_ids.REWARDS).entries[0].name


def rename_first_reward(app, name):
    WorkshopDriver(app, table_ids.REWARDS).set(0, "Name", name)
    app.window.pack_editor.autosave.save()
    if app.document.file:
        app.menus.save.trigger()
    app.window.autosave.flush()


def save_as(app, path):
    app.paths.append(path)
    app.menus.save_as.trigger()
    app.window.autosave.flush()
    return path


def toggle(app, name):
    app.window.tables.packs.trigger()
    dialog = app.dialog
    number = next(n for n, row in enumerate(dialog.list.items.rows) if row.plain.startswith(name))
    dialog.list.setCurrentIndex(dialog.list.items.index(number, 0))
    dialog.list.setFocus()
    app.press(Qt.Key.Key_Space)
    return dialog


@pytest.fixture
def friends_pack(tmp_path):
    files = {
        table_ids.REWARDS: one_row_table(name="Friend's"),
        table_ids.RETINUE_CHECK: one_row_table(),
    }
    path = tmp_path / "Zed.chaospack"
    write_archive(read_pack(write_pack(tmp_path / "zed", files)).files, path)
    return path


@pytest.fixture
def malal(app, home, tmp_path):
    """A saved campaign with a champion of a god from the pack Malal."""
    gifts = one_row_table().replace("Homebrew", "Gifts of Malal")
    write_pack(home / "packs" / "Malal", {table_ids.GODS: MALAL, "champions/gifts-malal": gifts})
    return save_as(app.with_grald("malal"), tmp_path / "a.toml")


def test_an_edit_made_without_my_tables_stays_in_its_campaign(app, tmp_path):
    first = save_as(app.with_grald(), tmp_path / "a.toml")
    rename_first_reward(app, "A's")
    app.menus.new.trigger()
    assert first_reward(app) == "A's"
    second = save_as(app, tmp_path / "b.toml")
    app.click(toggle(app, "My tables").ok)
    rename_first_reward(app, "B's")
    assert load_campaign(second).packs == CampaignPacks(("Tables for b",), "Tables for b")
    assert [first_reward(app.start(path)) for path in (first, second)] == ["A's", "B's"]
    app.menus.new.trigger()
    assert app.document.campaign.packs.used == ("My tables",)


def test_no_pack_joins_a_campaign_that_was_saved_before_it(app, tmp_path):
    earlier = save_as(app.with_grald(), tmp_path / "earlier.toml")
    shipped = first_reward(app)
    app.menus.new.trigger()
    rename_first_reward(app, "Later")
    assert first_reward(app.start(earlier)) == shipped


def test_the_editor_says_where_an_edit_goes_and_who_shares_it(app, tmp_path):
    save_as(app.with_grald(), tmp_path / "winter.toml")
    rename_first_reward(app, "Mine")
    app.menus.new.trigger()
    editor = WorkshopDriver(app, table_ids.REWARDS).editor
    assert editor.destination.text() == (
        "Edits go to My tables. It is also used by winter and new campaigns."
    )
    app.window.tables.packs.trigger()
    packs = app.dialog
    app.click(packs.new)
    app.dialog.findChild(QCheckBox).setChecked(True)
    app.enter("Tonight")
    assert packs.target.currentText() == "Tonight"
    assert editor.destination.text() == "Edits go to Tonight. No other campaign uses it."


def test_a_campaign_that_was_moved_still_counts_as_sharing_a_pack(app, tmp_path):
    winter = save_as(app.with_grald(), tmp_path / "winter.toml")
    rename_first_reward(app, "Mine")
    app.menus.new.trigger()
    editor = app.window.pack_editor

    def sharers():
        editor.forget_other_campaigns()
        return who_shares(editor, editor.edit_pack).removeprefix("It is also used by ")

    spring = winter.rename(tmp_path / "spring.toml")
    assert sharers() == "winter (moved or deleted) and new campaigns."
    app.document.open(spring)
    assert sharers() == "new campaigns."
    app.window.autosave.flush()
    app.document.new()
    assert sharers() == "spring and new campaigns."
    spring.rename(tmp_path / "summer.toml")
    assert sharers() == "spring (moved or deleted) and new campaigns."


@pytest.mark.parametrize(("choice", "name"), [("keep_mine", "Mine"), ("use_theirs", "Friend's")])
def test_a_friends_pack_shows_what_it_would_hide_and_takes_no_edits(
    app, friends_pack, choice, name
):
    rename_first_reward(app.start(), "Mine")
    app.window.tables.packs.trigger()
    app.paths.append(friends_pack)
    app.click(app.dialog.add)
    adding = app.dialog
    assert [line.cells[1] for line in adding.hidden.lines.rows] == [
        "Yours, in My tables",
        "The shipped one",
    ]
    assert adding.keep_mine.isChecked()
    getattr(adding, choice).setChecked(True)
    app.click(adding.ok)
    app.click(app.dialog.ok)
    assert first_reward(app) == name
    assert len(app.document.library.table(table_ids.RETINUE_CHECK).entries) == 1
    WorkshopDriver(app, table_ids.ATTRIBUTES).set(0, "Name", "Slime")
    assert app.window.pack_editor.holder(table_ids.ATTRIBUTES).name == "My tables"
    app.menus.new.trigger()
    assert (first_reward(app), app.document.campaign.packs.edits_go_to) == ("Mine", "My tables")


def test_packs_are_moved_shared_and_undone_in_the_workshop(app, own, tmp_path):
    own({table_ids.REWARDS: one_row_table()})
    save_as(app.with_grald(), tmp_path / "a.toml")
    app.window.pack_editor.new_pack("Upper")
    app.menus.save.trigger()
    dialog = toggle(app, "Mine")
    assert (app.document.campaign.packs.used, app.document.unsaved) == (("Upper",), True)
    app.press(Qt.Key.Key_Space)
    assert app.document.campaign.packs.used == ("Upper", "Mine")
    app.click(dialog.down)
    assert (app.document.campaign.packs.used, app.document.unsaved) == (("Mine", "Upper"), False)
    app.paths.append(tmp_path / "Mine.chaospack")
    app.click(dialog.share)
    app.dialog.everything.setCheckState(0, Qt.CheckState.Checked)
    app.qtbot.waitUntil(app.dialog.ok.isEnabled)
    app.click(app.dialog.ok)
    app.click(dialog.ok)
    assert (tmp_path / "Mine.chaospack").exists()
    app.menus.undo.trigger()
    assert app.document.campaign.packs.used == ("Upper", "Mine")


def test_undoing_a_reward_does_not_undo_a_table_edit(app):
    rename_first_reward(app.with_grald(), "Mine")
    app.menus.campaign.trigger()
    app.menus.undo.trigger()
    assert (app.document.campaign.subjects, first_reward(app)) == ({}, "Mine")


def test_a_pack_that_is_off_is_named_on_the_sheet_and_can_be_turned_on(app, malal):
    app.click(toggle(app, "Malal").ok)
    app.menus.campaign.trigger()
    assert (
        app.workspace.outdated.words.text() == 'Malal is in the pack "Malal", which is not in use.'
    )
    app.answers = [Button.Yes]
    app.click(app.workspace.outdated.use_pack)
    assert (app.document.campaign.packs.used, app.workspace.outdated.isVisible()) == (
        ("Malal",),
        False,
    )


def test_a_roll_that_needs_a_pack_that_is_off_offers_it_and_goes_on(app, malal):
    app.click(toggle(app, "Malal").ok)
    app.menus.campaign.trigger()
    app.answers = [Button.Yes]
    app.champions.champion.reward.trigger()
    app.enter("71")
    assert 'Gifts of Malal is in the pack "Malal", which is not in use.' in app.messages[0]
    app.enter("71")
    app.click(app.dialog.play_out)
    app.click(app.dialog.finish)
    assert app.champion.state.held["champions/gifts-malal/only"] == 1


def test_a_missing_pack_is_named_and_can_be_found_or_done_without(app, malal, home, tmp_path):
    write_archive(read_pack(home / "packs" / "Malal").files, tmp_path / "renamed.chaospack")
    shutil.rmtree(home / "packs")
    notice = app.start(malal).window.pack_notice
    assert notice.isVisible() and '"Malal", which is missing' in notice.words.text()
    app.click(notice.do_without)
    assert (app.document.campaign.packs.used, notice.isVisible()) == ((), False)
    app.window.pack_editor.undo_stack.undo()
    app.paths += [tmp_path / "renamed.chaospack"] * 2
    app.answers = [Button.No, Button.Yes]
    app.click(notice.find_it)
    assert notice.isVisible() and 'is "renamed", not "Malal"' in app.messages[0]
    assert "Gifts of Malal" in app.messages[0]
    app.click(notice.find_it)
    assert not notice.isVisible() and app.document.library.find("champions/gifts-malal")


def test_the_command_line_names_a_pack_that_is_off_or_missing(app, malal, home, capsys):
    roll = ["roll", "--god", "malal", "--save", str(malal)]
    shutil.move(home / "packs" / "Malal", home / "Malal")
    assert main(roll) == 1 and 'The pack "Malal" is missing' in capsys.readouterr().err
    shutil.move(home / "Malal", home / "packs" / "Malal")
    app.window.pack_editor.stop_using("Malal")
    app.menus.save.trigger()
    assert main(roll) == 1 and 'in the pack "Malal", which is not in use' in capsys.readouterr().err


def test_commands_use_every_pack_but_those_for_one_campaign(home, capsys):
    for name, kind in (("A", "one-campaign"), ("B", "received"), ("C", "own")):
        write_pack(
            home / "packs" / name,
            {f"champions/{name}": one_row_table(), "pack": f'kind = "{kind}"'},
        )
    assert [main(["table", "show", f"champions/{name}"]) for name in "ABC"] == [1, 0, 0]
    assert 'in the pack "A"' in capsys.readouterr().err
