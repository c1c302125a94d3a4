import gc
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from chaos_sheet.controllers.campaign import arranging
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.commands.career import MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.ended import has_ended
from chaos_sheet.domain.tree_parts import RETIRED, UNGROUPED, in_tree_order, tree_parts
from chaos_sheet.ui.models.base import NOWHERE
from chaos_sheet.ui.models.campaign_tree import LISTING, PART_ID, CampaignTreeModel
from tests.helpers import load_campaign, new_document
from tests.ui.audit import faults

Key = Qt.Key
ALT = Qt.KeyboardModifier.AltModifier
COPY = Qt.DropAction.CopyAction
FOOT = "Dead and retired"


@pytest.fixture
def trio(driver):
    """The ids of Ann, Bo and Cy, the last of whom has followers."""
    ann = driver.create("khorne", {"skill-loss": [1, 1]}, name="Ann").id
    bo = driver.create("khorne", {"skill-loss": [1, 1]}, name="Bo").id
    return ann, bo, driver.lead("khorne", 44, name="Cy").id


@pytest.fixture
def shown(app, driver, trio, qtmodeltester):
    app.start().adopt(driver)
    qtmodeltester.check(app.tree.model, force_py=True)
    app.tree.tree.setFocus()
    return trio


def outline(model, parent=NOWHERE):
    lines = []
    for row in range(model.rowCount(parent)):
        index = model.index(row, 0, parent)
        name = index.data(Qt.ItemDataRole.EditRole)
        lines.append({name: outline(model, index)} if index.data(PART_ID) else name)
    return lines


def choose(app, title):
    menu = QMenu(app.window)
    app.tree.arrange.add_to(menu)
    commands = [*menu.actions(), *menu.findChild(QMenu).actions()]
    next(command for command in commands if command.iconText() == title).trigger()


def drop(model, id, onto=None, row=-1):
    data = model.mimeData([model.index_of(id)])
    return model.dropMimeData(data, COPY, row, 0, model.index_of(onto) if onto else NOWHERE)


def test_groups_and_order_by_keyboard_are_saved_and_undone(app, shown, tmp_path):
    model = app.tree.model
    app.press(Key.Key_Up, ALT)
    assert (outline(model), app.champion.name) == (["Ann", "Cy", "Bo"], "Cy")
    app.tree.arrange.new_group.trigger()
    assert list(faults(app.dialog)) == []
    app.enter("North", into=app.dialog.findChild(QLineEdit))
    app.workspace.go_to(shown[0])
    choose(app, "Move to North")
    assert outline(model) == [{"North": ["Cy", "Ann"]}, "Bo"]
    app.document.save(tmp_path / "saved.toml")
    reopened = load_campaign(tmp_path / "saved.toml")
    assert reopened.tree_order == app.document.campaign.tree_order
    assert [subject.name for subject in in_tree_order(reopened)] == ["Cy", "Ann", "Bo"]
    app.document.undo_stack.setIndex(1)
    assert outline(model) == ["Ann", "Bo", "Cy"]


def test_keys_on_a_heading_act_on_the_group_and_leave_the_sheet_on_show(app, shown):
    arranging.new_group(app.document.campaign, "North", shown[0]).commit(app.document)
    app.press(Key.Key_Up)
    app.press(Key.Key_F2)
    app.enter("South")
    assert outline(app.tree.model) == [{"South": ["Ann"]}, "Bo", "Cy"]
    assert app.workspace.title == "Ann"
    app.press(Key.Key_Delete)
    assert outline(app.tree.model) == ["Bo", "Cy", "Ann"]


def test_drags_order_group_and_retire(app, shown, driver):
    ann, bo, cy = shown
    model = app.tree.model
    for name in ("North", "South"):
        arranging.new_group(app.document.campaign, name).commit(app.document)
    choose(app, "Retire")
    assert drop(model, bo, row=2) and drop(model, "group:2", row=0)
    assert outline(model) == [{"South": []}, {"North": []}, "Bo", "Ann", {FOOT: ["Cy"]}]
    assert not drop(model, driver.followers[0].id, "group:1")
    assert (
        drop(model, ann, RETIRED) and drop(model, cy, "group:1") and drop(model, bo, "group:1", 0)
    )
    assert outline(model) == [{"South": []}, {"North": ["Bo", "Cy"]}, {FOOT: ["Ann"]}]
    assert app.document.campaign.tree_order.is_retired(ann)


def test_one_whose_career_ends_goes_to_the_foot_and_can_be_brought_back(app, shown):
    app.document.run("End", MeetFate(shown[0], Fate.SPAWN, "Too much."))
    assert outline(app.tree.model) == ["Bo", "Cy", {FOOT: ["Ann"]}]
    choose(app, "Bring back")
    assert (outline(app.tree.model), app.champion.name) == (["Ann", "Bo", "Cy"], "Ann")


def test_the_foot_starts_closed_without_the_skeleton_or_a_prince_who_is_served(app):
    app.start().menus.example.trigger()
    campaign = app.document.campaign
    in_view = (id for part, ids in tree_parts(campaign).items() if part != RETIRED for id in ids)
    fates = {campaign.subjects[id].state.fate for id in in_view}
    assert fates == {None, Fate.SKELETON, Fate.DAEMON_PRINCE}
    assert not app.tree.tree.isExpanded(app.tree.model.index_of(RETIRED))
    prince = next(one for one in campaign.under(None) if one.state.fate is Fate.DAEMON_PRINCE)
    for champion in campaign.under(None):
        if champion.state.sponsor == prince.id:
            app.document.delete(champion.id)
    assert has_ended(app.document.campaign, prince.id)
    assert app.tree.model.index_of(prince.id).parent().data() == FOOT


def test_the_model_keeps_up_with_any_run_of_changes(qapp, qtmodeltester, driver, trio):
    document = new_document(Random(1))
    document.commit("Set up", Outcome(driver.campaign, ""))
    model = CampaignTreeModel(document, document)
    qtmodeltester.check(model, force_py=True)
    random = Random(2)
    for turn in range(60):
        campaign = document.campaign
        leaders = campaign.under(None)
        id = random.choice(leaders).id
        groups = campaign.tree_order.groups
        part = random.choice([UNGROUPED, RETIRED, *(group.id for group in groups)])
        match random.randrange(8):
            case 0:
                arranging.new_group(campaign, f"Group {turn}", id).commit(document)
            case 1 if groups:
                arranging.delete_group(campaign, random.choice(groups)).commit(document)
            case 2 if len(leaders) > 2:
                document.delete(id)
            case 3 if len(leaders) < 5:
                document.copy("Copy", [Outcome(campaign, id)])
            case 4 if campaign.subjects[id].state.fate is None:
                document.run("Slay", MeetFate(id, Fate.DEAD, "Slain."))
            case 5 if document.undo_stack.index() > 1:
                document.undo_stack.undo()
            case _:
                arranging.move_subject(campaign, id, part).commit(document)
        fresh = CampaignTreeModel(document)
        assert outline(model) == outline(fresh)
        assert set(document.campaign.tree_order.order) <= document.campaign.subjects.keys()
        del fresh


def test_the_trees_menu_offers_to_retire(app, shown):
    app.tree.tree.customContextMenuRequested.emit(app.tree.tree.rect().center())
    menu = app.window.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)[-1]
    next(command for command in menu.actions() if command.iconText() == "Retire").trigger()
    menu.close()
    assert outline(app.tree.model) == ["Ann", "Bo", {FOOT: ["Cy"]}]


def test_an_index_that_outlives_its_row_stands_for_nobody(app):
    model = app.with_grald().tree.model
    index = model.index_of(app.champion.id)
    assert model.data(index).startswith("Grald")
    app.document.new()
    gc.collect()
    assert (model.data(index), model.parent(index).isValid()) == (None, False)


def test_a_closed_retinue_gets_its_rows_when_it_is_opened(app, driver, trio):
    app.start().adopt(driver)
    model = app.tree.model
    followers = [follower.name for follower in app.document.campaign.under(trio[2])]
    cy = model.index_of(trio[2])
    assert model.hasChildren(cy)
    assert model.rowCount(cy) == 0
    app.tree.tree.expand(cy)
    app.qtbot.waitUntil(lambda: outline(model, cy) == followers)


def test_a_closed_retinue_follows_a_deletion_and_its_undo(app, driver, trio):
    app.start().adopt(driver)
    model = app.tree.model
    followers = app.document.campaign.under(trio[2])
    remaining = app.document.campaign.without(follower.id for follower in followers)
    app.document.commit("Delete", Outcome(remaining, ""))
    assert not model.hasChildren(model.index_of(trio[2]))
    app.document.undo_stack.undo()
    assert model.index_of(followers[0].id).parent() == model.index_of(trio[2])


def test_a_campaign_opens_at_the_top_of_its_tree_with_names_that_fit(app):
    app.start().window.resize(1280, 680)
    app.menus.example.trigger()
    QApplication.processEvents()
    app.tree.tree.scrollToBottom()
    app.menus.example.trigger()
    QApplication.processEvents()
    assert app.tree.tree.verticalScrollBar().value() == 0
    twins = next(one for one in app.document.campaign.under(None) if one.state.count == 2)
    assert app.tree.model.index_of(twins.id).data(LISTING).short_title == f"{twins.name} ×2"
