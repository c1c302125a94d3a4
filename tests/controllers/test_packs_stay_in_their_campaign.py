"""No run of pack operations in one campaign changes another's tables, but in a shared pack."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import shiboken6
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.storage.pack_archives import write_archive
from tests.helpers import installed_packs, load_campaign, new_document, shipped

FILES = (table_ids.REWARDS, table_ids.RETINUE_CHECK, table_ids.GODS)
NAMES = ("My tables", "Grimdark", "Zed")
OPERATIONS = st.lists(
    st.tuples(
        st.integers(0, 2),
        st.sampled_from(
            ["edit"] * 3 + ["restore", "new", "add", "toggle", "move", "target", "undo"]
        ),
        st.integers(0, 11),
    ),
    min_size=6,
    max_size=14,
)


def reworded(file, text):
    return evolve(file, entries=[evolve(file.entries[0], text=text), *file.entries[1:]])


def tables_of(path, packs):
    """As a fresh start would find them."""
    chosen = load_campaign(path).packs
    return chosen, [list(packs.library(chosen).catalogue(id).entries) for id in FILES]


def carry_out(pack_editor, operation, number, mark, folder):
    """Returns the name of the pack that it wrote to, if any."""
    id, name = FILES[number % 3], NAMES[number // 4]
    used = pack_editor.chosen.used
    if operation == "edit":
        announced = pack_editor.destination(id).name
        pack_editor.put("Edit", [reworded(pack_editor.library.catalogue(id), mark)])
        assert pack_editor.library.catalogue(id).entries[0].text == mark
        return announced
    if operation == "restore" and (holder := pack_editor.holder(id)):
        pack_editor.restore(id)
        return holder.name
    if operation == "new":
        pack_editor.new_pack(name, one_campaign=number % 2)
    elif operation == "add":
        write_archive([reworded(shipped().catalogue(id), mark)], folder / f"{name}.chaospack")
        pack_editor.use(
            pack_editor.read_shared_pack(folder / f"{name}.chaospack"), on_top=number % 2
        )
    elif operation == "toggle" and name in used:
        pack_editor.stop_using(name)
    elif operation == "toggle" and (pack := pack_editor.document.installed.own_with_key(name)):
        pack_editor.use(pack, on_top=number % 2)
    elif operation == "move" and used:
        pack_editor.move(used[number % len(used)], 0)
    elif operation == "target" and used:
        pack_editor.send_edits_to(used[number % len(used)])
    return None


@given(OPERATIONS)
def test_only_a_shared_pack_carries_an_edit_to_another_campaign(qapp, operations):
    with TemporaryDirectory() as name, patch.dict(os.environ, CHAOS_SHEET_HOME=name):
        folder = Path(name)
        paths = [folder / f"{number}.toml" for number in range(3)]
        document = new_document()
        pack_editor = PackEditor(document)
        for path in paths[:2]:
            document.save(path)
        paths[2].write_text("format = 1\nsequence = 0\n[end]\n")
        written = {}
        for step, (which, operation, number) in enumerate(operations):
            if document.file.path != paths[which]:
                document.open(paths[which])
                written = {}
            others = [path for path in paths if path != paths[which]]
            before = [tables_of(path, installed_packs()) for path in others]
            if operation == "undo":
                pack_editor.undo_stack.undo()
                changed = written.get(pack_editor.undo_stack.index() + 1)
            else:
                index = pack_editor.undo_stack.index()
                changed = carry_out(pack_editor, operation, number, f"Edit {step}", folder)
                written[index + 1] = changed
            pack_editor.autosave.save()
            if which != 2 or document.unsaved:
                document.save()
            for path, (chosen, tables) in zip(others, before, strict=True):
                now_chosen, now_tables = tables_of(path, installed_packs())
                assert now_chosen == chosen
                assert now_tables == tables or changed in chosen.used
        # Now, or its timer would go on writing packs while later tests run.
        shiboken6.delete(document)
