import pytest
from PySide6.QtCore import QAbstractItemModel
from pytestqt.modeltest import ModelTester


@pytest.fixture
def watch(request):
    """Check every model of ours in a window, now and through each later change."""
    testers = []

    def watch(window):
        found = window.findChildren(QAbstractItemModel)
        ours = [model for model in found if type(model).__module__.startswith("chaos_sheet")]
        for model in ours:
            testers.append(ModelTester(request.config))
            testers[-1].check(model, force_py=True)
        return {type(model).__name__ for model in ours}

    return watch


@pytest.fixture
def busy(gm, bench):
    bench.create("slaanesh", {"skill-loss": [1, 1]}).reward(91, script={"skill-loss": [1]})
    bench.reward(54, script={"skill-loss": [1]})
    gm.start().adopt(bench)
    return gm


def test_the_windows_models_pass_the_model_tester(busy, watch):
    assert watch(busy.window) == {
        "CampaignTreeModel",
        "ChronicleModel",
        "FigureModel",
        "LinesModel",
        "PassageModel",
    }
    busy.workspace.show_view("Chronicle")
    for step in (busy.menus.undo, busy.menus.redo, busy.menus.delete, busy.menus.undo):
        step.trigger()


def test_the_wizards_models_pass_the_model_tester(busy, watch):
    busy.champions.champion.reward.trigger()
    wizard = busy.dialog
    assert {"OptionsModel", "TableRowsModel"} <= watch(wizard)
    for typed in ("64", "", "1"):
        busy.enter(typed)
    assert wizard.stage.options.rowCount() == 8


def test_the_workshops_models_pass_the_model_tester(busy, watch):
    busy.menus.tables.trigger()
    screen = busy.shell.tables.screen
    screen.open("champions/gift-skin")
    assert "EntriesModel" in watch(screen)
    screen.editor.grid.delete.trigger()
    busy.menus.undo.trigger()
    screen.open("champions/races")
