"""The `chaos-sheet` entry point, which opens the window or runs a command."""

import errno
import os
import sys
from collections.abc import Sequence

from chaos_sheet.cli.arguments import parse
from chaos_sheet.errors import UserError


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the program and returns its exit status."""
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            # Now, since a failure of the flush on exit cannot be caught.
            if sys.stdout is not None:
                sys.stdout.flush()
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # The flush on exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(argv: Sequence[str]) -> int:
    arguments = parse(argv)
    try:
        # Each is imported only when wanted: the commands start sooner without Qt.
        if arguments.command is None:
            from chaos_sheet.ui.app import run_window

            return run_window(arguments.campaign, arguments.pack)
        from chaos_sheet.cli.commands import run_command

        return run_command(arguments)
    except UserError as error:
        print(f"chaos-sheet: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _is_closed_pipe(error: OSError) -> bool:
    """Returns whether the reader of the output, such as `head`, has gone."""
    is_as_on_windows = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_as_on_windows)


if __name__ == "__main__":
    sys.exit(main())
