"""The `chaos-sheet` entry point, which opens the window or runs a command."""

import os
import sys
from collections.abc import Sequence

from chaos_sheet.cli.arguments import parse
from chaos_sheet.errors import UserError


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the program and returns its exit status."""
    arguments = parse(sys.argv[1:] if argv is None else argv)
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
    except BrokenPipeError:
        # The reader, such as `head`, closed the pipe. The flush on exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


if __name__ == "__main__":
    sys.exit(main())
