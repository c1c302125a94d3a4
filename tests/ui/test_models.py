from fractions import Fraction

import pytest
from PySide6.QtCore import QAbstractItemModel
from pytestqt.modeltest import ModelTester

from chaos_sheet.ui.widgets.verdicts import fine_percent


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
def busy(app, driver):
    driver.create("slaanesh", {"skill-loss": [1, 1]}).reward(91, script={"skill-loss": [1]})
    driver.reward(54, script={"skill-loss": [1]})
    app.start().adopt(driver)
    return app


def test_the_windows_models_pass_the_model_tester(busy, watch):
    assert watch(busy.window) == {
        "CampaignTreeModel",
        "FigureModel",
        "RichItemModel",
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
    assert wizard.request_view.options.rowCount() == 8


def test_the_workshops_models_pass_the_model_tester(busy, watch):
    busy.menus.tables.trigger()
    screen = busy.window.tables.screen
    screen.open("champions/gift-skin")
    assert "EntriesModel" in watch(screen)
    screen.editor.grid.delete.trigger()
    busy.menus.undo.trigger()
    screen.open("champions/races")


@pytest.mark.parametrize(
    ("chance", "written"),
    [
        ("0", "0%"),
        ("1/10", "10%"),
        ("1/36", "2.78%"),
        ("1/7776", "0.013%"),
        ("9999/10000", "99.99%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, written):
    assert fine_percent(Fraction(chance)) == written
