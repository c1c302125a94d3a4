"""Check an installed Chaos Sheet from outside: it rolls, prints, imports and opens its window.

python3 packaging/smoke.py PROGRAM
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_WINDOW_TIMEOUT_SECONDS = 60


def check(program: Path, folder: Path) -> None:
    """Runs the program in an empty folder, and exits with a message at the first failure."""
    environment = _isolated_environment(folder)
    _check_commands(program, folder, environment)
    _check_window(program, folder, environment)


def _isolated_environment(folder: Path) -> dict[str, str]:
    """Returns environment variables that keep the program from the user's Python and settings."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    environment["CHAOS_SHEET_HOME"] = str(folder / "home")
    has_display = "DISPLAY" in environment or "WAYLAND_DISPLAY" in environment
    if sys.platform == "linux" and not has_display:
        environment["QT_QPA_PLATFORM"] = "offscreen"
    return environment


def _check_commands(program: Path, folder: Path, environment: dict[str, str]) -> None:
    (folder / "omens.md").write_text("| D2 | Omen |\n|---|---|\n| 1 | Crows |\n| 2 | Frost |\n")
    (folder / "omens.csv").write_bytes("D2;Omen\n1;Krähen\n2;Frost\n".encode("cp1252"))
    for command, expected in (
        ("roll --god khorne --seed 1 --save a.toml --pdf a.pdf", "Khorne"),
        ("odds --god nurgle --careers 400", "spawn"),
        ("table import omens.md", "Crows"),
        ("table import omens.csv", "Krähen"),
    ):
        output = subprocess.check_output([program, *command.split()], cwd=folder, env=environment)
        if expected not in output.decode():
            sys.exit(f'"{command}" did not say "{expected}".')
    if b"Literata" not in (folder / "a.pdf").read_bytes():
        sys.exit("The PDF is not set in the app's own font.")


def _check_window(program: Path, folder: Path, environment: dict[str, str]) -> None:
    """Checks that the window opens the campaign that `_check_commands` saved."""
    with subprocess.Popen(
        [program, "a.toml"], cwd=folder, env=environment, stderr=subprocess.PIPE
    ) as window:
        # Only a window that has opened the campaign backs it up.
        deadline = time.monotonic() + _WINDOW_TIMEOUT_SECONDS
        opened = False
        while not opened and window.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
            opened = any((folder / "home" / "backups").glob("*/*.gz"))
        time.sleep(1)
        is_alive = window.poll() is None
        window.kill()
        _, stderr = window.communicate()
        errors = stderr.decode(errors="replace")
    if not (opened and is_alive) or "Traceback" in errors:
        sys.exit(f"The window did not open the campaign.\n{errors}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    # Windows cannot delete the folder while a worker of the killed window is still ending in it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        check(Path(sys.argv[1]).absolute(), Path(scratch))
    print("It rolls, prints, imports and opens its window.")
