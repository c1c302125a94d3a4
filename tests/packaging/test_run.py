import importlib.util
import io
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def script(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux needs system libraries")
    path = Path(__file__).parents[2] / "packaging" / "run.py"
    spec = importlib.util.spec_from_file_location("run", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.commands = []
    monkeypatch.setattr(module.subprocess, "call", lambda c, **_: module.commands.append(c) or 0)
    monkeypatch.setattr(module, "loads", lambda library: library != "libEGL.so.1")
    return module


class Terminal(io.StringIO):
    def isatty(self):
        return True


def machine(script, monkeypatch, user, tools, stdin):
    monkeypatch.setattr(script.os, "geteuid", lambda: user)
    monkeypatch.setattr(script.shutil, "which", lambda tool: tool if tool in tools else None)
    monkeypatch.setattr(script.sys, "stdin", stdin)
    script.provide_libraries(script.LIBRARIES)


@pytest.mark.parametrize(("user", "typed", "first"), [(0, "", "env"), (1000, "y\n", "sudo")])
def test_only_missing_libraries_are_installed(script, monkeypatch, user, typed, first):
    machine(script, monkeypatch, user, {"apt-get", "sudo"}, Terminal(typed))
    assert [script.commands[-1][0], *script.commands[-1][-2:]] == [
        first,
        "--no-install-recommends",
        "libegl1",
    ]


@pytest.mark.parametrize(
    ("tools", "stdin"),
    [
        ({"apt-get", "sudo"}, Terminal("\n")),
        ({"apt-get", "sudo"}, io.StringIO("y\n")),
        ({"sudo"}, Terminal("y\n")),
    ],
)
def test_otherwise_they_are_named(script, monkeypatch, capsys, tools, stdin):
    machine(script, monkeypatch, 1000, tools, stdin)
    out, errors = capsys.readouterr()
    assert (script.commands, out) == ([], "")
    assert "libEGL.so.1" in errors
    assert "libegl1" in errors


def test_the_smoke_test_passes_on_the_installed_command():
    program = shutil.which("chaos-sheet", path=sysconfig.get_path("scripts"))
    smoke = Path(__file__).parents[2] / "packaging" / "smoke.py"
    assert b"opens its window" in subprocess.check_output([sys.executable, smoke, program])
