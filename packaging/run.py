"""The script that runs Chaos Sheet from a checkout, making its environment first if need be.

    python3 packaging/run.py [ARGUMENTS]          the app; the arguments go to it
    python3 packaging/run.py --test [ARGUMENTS]   the tests; the arguments go to pytest
    python3 packaging/run.py --lint               ruff, mypy and import-linter
    python3 packaging/run.py --bundle             a stand-alone app in dist/, smoke-tested

Only the standard library is used here, and only the app's results go to standard output.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
SCREENLESS_COMMANDS = ("roll", "add", "fight", "meanwhile", "show", "print", "odds", "table")

# Each library that Qt's wheels need but do not carry, and the Debian package that has it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOW_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libSM.so.6": "libsm6",
    "libICE.so.6": "libice6",
}
PYTEST = ("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
LINTERS = (
    ("-m", "ruff", "check"),
    ("-m", "ruff", "format", "--check"),
    ("-m", "mypy"),
    ("-c", "from importlinter.cli import lint_imports_command as run; run()"),
)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Chaos Sheet needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    mode = arguments[0] if arguments else ""
    if mode == "--lint":
        python = environment("dev")
        return max(subprocess.call([python, *linter], cwd=ROOT) for linter in LINTERS)
    if sys.platform == "linux":
        windowed = mode not in ("--test", *SCREENLESS_COMMANDS)
        if windowed:
            provide_libraries(LIBRARIES | WINDOW_LIBRARIES)
        else:
            provide_libraries(LIBRARIES)
    if mode == "--bundle":
        return subprocess.call([environment("bundle"), str(ROOT / "packaging" / "bundle.py")])
    if mode == "--test":
        return subprocess.call([environment("test"), *PYTEST, *arguments[1:]], cwd=ROOT)
    return subprocess.call([environment(""), "-P", "-m", "chaos_sheet", *arguments])


def environment(extra: str) -> str:
    """Returns the path of the Python in `.venv`, making that environment first if need be.

    The project is installed in it, with the named extra from pyproject.toml ("" for none).
    """
    folder = ROOT / ".venv"
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    # The install points at this folder, so one that was moved or copied starts afresh.
    fingerprint = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    created_marker = folder / f"made-{hashlib.sha256(fingerprint).hexdigest()[:12]}"
    if not (created_marker.exists() and Path(python).exists()):
        say(f"Making an environment in {folder}. This is done once.")
        check_ensurepip = [sys.executable, "-c", "import ensurepip"]
        if subprocess.call(check_ensurepip, stderr=subprocess.DEVNULL) != 0:
            install_packages(["python3-venv"], "Python's venv module")
        run_or_exit(
            [sys.executable, "-m", "venv", "--clear", str(folder)], "The environment was not made."
        )
        created_marker.touch()
    installed_marker = folder / f"installed-{extra or 'app'}"
    if not installed_marker.exists():
        project = f".[{extra}]" if extra else "."
        pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run_or_exit([*pip, "--editable", project], "pip could not install what Chaos Sheet needs.")
        installed_marker.touch()
    return python


def provide_libraries(libraries: dict[str, str]) -> None:
    """Installs the packages of those shared libraries that this machine lacks."""
    missing = {name: package for name, package in libraries.items() if not loads(name)}
    if missing:
        install_packages(list(missing.values()), ", ".join(missing))


def loads(library: str) -> bool:
    """Returns whether a shared library can be loaded."""
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_packages(packages: list[str], lacking: str) -> None:
    """Installs Debian packages with apt-get. `lacking` says what they provide.

    Without apt-get or permission it only says what is wanted, as much works without them.
    """
    say(f"This machine lacks {lacking}.")
    if shutil.which("apt-get") is None:
        say(f"Install them with its package manager. Debian's names are: {' '.join(packages)}")
        return
    sudo: list[str] = []
    if sys.platform == "linux" and os.geteuid() != 0:
        may_use_sudo = shutil.which("sudo") and user_agrees("Install them now with sudo apt-get?")
        if not may_use_sudo:
            say(f"To install them: sudo apt-get install {' '.join(packages)}")
            return
        sudo = ["sudo"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One stale source fails the update, yet the packages can still be had from the others.
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    install = [*apt, "install", "--yes", "--no-install-recommends", *packages]
    run_or_exit(install, f"apt-get could not install {' '.join(packages)}.")


def user_agrees(question: str) -> bool:
    """Asks a yes-or-no question. With no terminal to ask at, the answer is no."""
    if not sys.stdin.isatty():
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def run_or_exit(command: list[str], failure: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit(failure)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
