import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from chaos_sheet.__main__ import main
from chaos_sheet.domain.campaign import CampaignPacks
from chaos_sheet.domain.champions import homes
from chaos_sheet.storage.pack_archives import write_archive
from chaos_sheet.storage.packs import read_pack
from chaos_sheet.ui.widgets.messages import Button
from tests.support import load_campaign, one_row_table, write_pack
from tests.ui.shop import Shop

MALAL = """name = "Gods"
[[entries]]
id = "malal"
name = "Malal"
colour = "#222222"
gifts = "champions/gifts-malal"
"""


def first_reward(gm):
    return gm.desk.library.table(homes.REWARDS).entries[0].name


def rename_first_reward(gm, name):
    Shop(gm, homes.REWARDS).set(0, "Name", name)
    gm.menus.save.trigger()
    gm.shell.keeper.flush()


def save_as(gm, path):
    gm.paths.append(path)
    gm.menus.save_as.trigger()
    gm.shell.keeper.flush()
    return path


def toggle(gm, name):
    gm.shell.tables.packs.trigger()
    dialog = gm.dialog
    number = next(
        n for n, row in enumerate(dialog.list.passages.rows) if row.plain.startswith(name)
    )
    dialog.list.setCurrentIndex(dialog.list.passages.index(number, 0))
    dialog.list.setFocus()
    gm.press(Qt.Key.Key_Space)
    return dialog


@pytest.fixture
def friends_pack(tmp_path):
    files = {homes.REWARDS: one_row_table(name="Friend's"), homes.RETINUE_CHECK: one_row_table()}
    path = tmp_path / "Zed.chaospack"
    write_archive(read_pack(write_pack(tmp_path / "zed", files)).files, path)
    return path


@pytest.fixture
def malal(gm, home, tmp_path):
    """A saved campaign with a champion of a god from the pack Malal."""
    gifts = one_row_table().replace("Homebrew", "Gifts of Malal")
    write_pack(home / "packs" / "Malal", {homes.GODS: MALAL, "champions/gifts-malal": gifts})
    return save_as(gm.with_grald("malal"), tmp_path / "a.toml")


def test_an_edit_made_without_my_tables_stays_in_its_campaign(gm, tmp_path):
    first = save_as(gm.with_grald(), tmp_path / "a.toml")
    rename_first_reward(gm, "A's")
    gm.menus.new.trigger()
    assert first_reward(gm) == "A's"
    second = save_as(gm, tmp_path / "b.toml")
    gm.click(toggle(gm, "My tables").ok)
    rename_first_reward(gm, "B's")
    assert load_campaign(second).packs == CampaignPacks(("Tables for b",), "Tables for b")
    assert [first_reward(gm.start(path)) for path in (first, second)] == ["A's", "B's"]
    gm.menus.new.trigger()
    assert gm.desk.campaign.packs.used == ("My tables",)


def test_no_pack_joins_a_campaign_that_was_saved_before_it(gm, tmp_path):
    earlier = save_as(gm.with_grald(), tmp_path / "earlier.toml")
    shipped = first_reward(gm)
    gm.menus.new.trigger()
    rename_first_reward(gm, "Later")
    assert first_reward(gm.start(earlier)) == shipped


def test_the_editor_says_where_an_edit_goes_and_who_shares_it(gm, tmp_path):
    save_as(gm.with_grald(), tmp_path / "winter.toml")
    rename_first_reward(gm, "Mine")
    gm.menus.new.trigger()
    editor = Shop(gm, homes.REWARDS).editor
    assert editor.destination.text() == (
        "Edits go to My tables. It is also used by winter and new campaigns."
    )
    gm.shell.tables.packs.trigger()
    packs = gm.dialog
    gm.click(packs.new)
    gm.dialog.findChild(QCheckBox).setChecked(True)
    gm.enter("Tonight")
    assert packs.target.currentText() == "Tonight"
    assert editor.destination.text() == "Edits go to Tonight. No other campaign uses it."


@pytest.mark.parametrize(("choice", "name"), [("keep_mine", "Mine"), ("use_theirs", "Friend's")])
def test_a_friends_pack_shows_what_it_would_hide_and_takes_no_edits(gm, friends_pack, choice, name):
    rename_first_reward(gm.start(), "Mine")
    gm.shell.tables.packs.trigger()
    gm.paths.append(friends_pack)
    gm.click(gm.dialog.add)
    adding = gm.dialog
    assert [line.cells[1] for line in adding.hidden.lines.rows] == [
        "Yours, in My tables",
        "The shipped one",
    ]
    assert adding.keep_mine.isChecked()
    getattr(adding, choice).setChecked(True)
    gm.click(adding.ok)
    gm.click(gm.dialog.ok)
    assert first_reward(gm) == name
    assert len(gm.desk.library.table(homes.RETINUE_CHECK).entries) == 1
    Shop(gm, homes.ATTRIBUTES).set(0, "Name", "Slime")
    assert gm.shell.workshop.holder(homes.ATTRIBUTES).name == "My tables"
    gm.menus.new.trigger()
    assert (first_reward(gm), gm.desk.campaign.packs.edits_go_to) == ("Mine", "My tables")


def test_packs_are_moved_shared_and_undone_in_the_workshop(gm, own, tmp_path):
    own({homes.REWARDS: one_row_table()})
    save_as(gm.with_grald(), tmp_path / "a.toml")
    gm.shell.workshop.new_pack("Upper")
    gm.menus.save.trigger()
    dialog = toggle(gm, "Mine")
    assert (gm.desk.campaign.packs.used, gm.desk.unsaved) == (("Upper",), True)
    gm.press(Qt.Key.Key_Space)
    assert gm.desk.campaign.packs.used == ("Upper", "Mine")
    gm.click(dialog.down)
    assert (gm.desk.campaign.packs.used, gm.desk.unsaved) == (("Mine", "Upper"), False)
    gm.paths.append(tmp_path / "Mine.chaospack")
    gm.click(dialog.share)
    gm.click(dialog.ok)
    assert (tmp_path / "Mine.chaospack").exists()
    gm.menus.undo.trigger()
    assert gm.desk.campaign.packs.used == ("Upper", "Mine")


def test_undoing_a_reward_does_not_undo_a_table_edit(gm):
    rename_first_reward(gm.with_grald(), "Mine")
    gm.menus.campaign.trigger()
    gm.menus.undo.trigger()
    assert (gm.desk.campaign.subjects, first_reward(gm)) == ({}, "Mine")


def test_a_pack_that_is_off_is_named_on_the_sheet_and_can_be_turned_on(gm, malal):
    gm.click(toggle(gm, "Malal").ok)
    gm.menus.campaign.trigger()
    assert gm.workspace.outdated.text() == 'Malal is in the pack "Malal", which is not in use.'
    gm.answers = [Button.Yes]
    gm.click(gm.workspace.use_pack)
    assert (gm.desk.campaign.packs.used, gm.workspace.outdated.isVisible()) == (("Malal",), False)


def test_a_roll_that_needs_a_pack_that_is_off_offers_it_and_goes_on(gm, malal):
    gm.click(toggle(gm, "Malal").ok)
    gm.menus.campaign.trigger()
    gm.answers = [Button.Yes]
    gm.champions.champion.reward.trigger()
    gm.enter("71")
    assert 'Gifts of Malal is in the pack "Malal", which is not in use.' in gm.messages[0]
    gm.enter("71")
    gm.click(gm.dialog.play_out)
    gm.click(gm.dialog.finish)
    assert gm.champion.standing.held["champions/gifts-malal/only"] == 1


def test_a_missing_pack_is_named_and_can_be_found_or_done_without(gm, malal, home, tmp_path):
    write_archive(read_pack(home / "packs" / "Malal").files, tmp_path / "renamed.chaospack")
    shutil.rmtree(home / "packs")
    notice = gm.start(malal).shell.pack_notice
    assert notice.isVisible() and '"Malal", which is missing' in notice.words.text()
    gm.click(notice.do_without)
    assert (gm.desk.campaign.packs.used, notice.isVisible()) == ((), False)
    gm.shell.workshop.undo_stack.undo()
    gm.paths.append(tmp_path / "renamed.chaospack")
    gm.click(notice.find_it)
    assert not notice.isVisible() and gm.desk.library.find("champions/gifts-malal")


def test_the_command_line_names_a_pack_that_is_off_or_missing(gm, malal, home, capsys):
    roll = ["roll", "--god", "malal", "--save", str(malal)]
    shutil.move(home / "packs" / "Malal", home / "Malal")
    assert main(roll) == 1 and 'The pack "Malal" is missing' in capsys.readouterr().err
    shutil.move(home / "Malal", home / "packs" / "Malal")
    gm.shell.workshop.stop_using("Malal")
    gm.menus.save.trigger()
    assert main(roll) == 1 and 'in the pack "Malal", which is not in use' in capsys.readouterr().err


def test_commands_use_every_pack_but_those_for_one_campaign(home, capsys):
    for name, kind in (("A", "one-campaign"), ("B", "received"), ("C", "own")):
        write_pack(
            home / "packs" / name,
            {f"champions/{name}": one_row_table(), "pack": f'kind = "{kind}"'},
        )
    assert [main(["table", "show", f"champions/{name}"]) for name in "ABC"] == [1, 0, 0]
    assert 'in the pack "A"' in capsys.readouterr().err
