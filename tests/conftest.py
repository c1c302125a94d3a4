import os
import sys

# Before Qt is first imported.
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # With no screen, Qt finds no system font there by itself, and its warning would fail a test.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")

import pytest
import shiboken6
from hypothesis import settings

from tests.helpers import ChampionDriver, documents, shipped

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CHAOS_SHEET_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def delete_documents():
    yield
    while documents:
        if shiboken6.isValid(document := documents.pop()):
            shiboken6.delete(document)


@pytest.fixture
def library():
    return shipped()


@pytest.fixture
def driver():
    return ChampionDriver(shipped())


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the seeded tests at full size")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")
