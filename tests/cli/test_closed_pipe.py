import errno
import io
import sys
from types import SimpleNamespace

import pytest

from chaos_sheet import __main__ as entry_point


@pytest.mark.parametrize("arguments", [["--help"], ["table", "list"]])
@pytest.mark.parametrize(("platform", "code"), [("win32", errno.EINVAL), ("linux", errno.EPIPE)])
def test_a_closed_pipe_ends_a_command_quietly(arguments, platform, code, tmp_path, monkeypatch):
    class ClosedPipe(io.StringIO):
        def flush(self):
            raise OSError(code, "The reader has gone")

        def fileno(self):
            return file.fileno()

    with (tmp_path / "out").open("w") as file, monkeypatch.context() as patch:
        pipe = ClosedPipe()
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(entry_point, "sys", SimpleNamespace(platform=platform, stdout=pipe))
        assert entry_point.main(arguments) == 1
