"""The command line's arguments, and their parsers."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

MAX_COUNT = 2_000
USUAL_CAREERS = 10_000
USUAL_FIGHTS = 1_000
MAX_FIGHTS = 100_000
MAX_TURNS = 1_000
MAX_CAREERS = 1_000_000
LAYOUTS = ("sheets", "cards", "game-night", "fight", "blank", "chronicle", "booklet")
PACK_NOT_NEEDED = "changes nothing here, as a campaign has its own copy of every rule in use"
COMMANDS = {
    "roll": "roll champions, and save or print them",
    "add": "add player characters or NPCs from a text file of stat blocks",
    "fight": "estimate how a fight would go",
    "meanwhile": "move the rival champions on between games, and save",
    "show": "show everyone in a campaign",
    "print": "print a campaign to a PDF",
    "odds": "simulate how a god's champions fare",
    "table": "list, show, roll on, check, import or export the tables",
}


class _Parser(ArgumentParser):
    """An argument parser that reports a mistake in one line, without the usage text."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parse(argv: Sequence[str]) -> Namespace:
    """Returns the parsed arguments. Their `command` is None if the window is to be opened."""
    # argparse cannot take either a command or a file in the same place.
    starts_with_command = bool(argv) and argv[0] in COMMANDS
    parser = _command_parser() if starts_with_command else _window_parser()
    if len(argv) >= 3 and argv[0] == "--pack" and argv[2] in COMMANDS:
        parser.error(f"write --pack after the command's name, as in: {argv[2]} --pack DIR")
    return parser.parse_args(argv)


def _window_parser() -> ArgumentParser:
    commands = "\n".join(f"  {name:<10} {about}" for name, about in COMMANDS.items())
    parser = _Parser(
        prog="chaos-sheet",
        description="Open the Chaos Sheet window.",
        epilog=f"commands (each has its own --help):\n{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("campaign", nargs="?", type=Path, metavar="CAMPAIGN")
    parser.set_defaults(command=None)
    _add_pack_option(parser)
    return parser


def _command_parser() -> ArgumentParser:
    parser = _Parser(prog="chaos-sheet")
    subparsers = parser.add_subparsers(dest="command", required=True)
    commands = {
        name: subparsers.add_parser(name, description=about) for name, about in COMMANDS.items()
    }
    _add_roll_options(commands["roll"])
    _add_people_options(commands["add"])
    _add_fight_options(commands["fight"])
    _add_meanwhile_options(commands["meanwhile"])
    _add_show_options(commands["show"])
    _add_print_options(commands["print"])
    _add_odds_options(commands["odds"])
    _add_table_actions(commands["table"])
    return parser


def _add_roll_options(roll: ArgumentParser) -> None:
    # Imported here, so that the window need not wait for the rules to load.
    from chaos_sheet.domain.games.champions.commands.career import MAX_REWARDS, USUAL_REWARDS
    from chaos_sheet.domain.games.champions.enums import Fate
    from chaos_sheet.domain.games.champions.rules.origin import MOST_FOLLOWERS
    from chaos_sheet.domain.wfrp.entries import TOP_MAGIC_LEVEL
    from chaos_sheet.domain.wfrp.enums import Experience, Sex

    add = roll.add_argument
    add("--god", metavar="ID", type=str.lower, help="the patron; random if left out")
    add("--race", metavar="ID", type=str.lower, default="human", help="a race or a creature")
    add(
        "--experience",
        choices=[grade.value for grade in Experience],
        type=str.lower,
        help="how far the former careers went; veteran if left out",
    )
    add(
        "--career",
        metavar="NAME",
        action="append",
        default=[],
        help="a former career; give it twice or more for a whole path",
    )
    add("--wizard", metavar="LEVEL", type=_number_between(0, TOP_MAGIC_LEVEL))
    add("--sex", choices=[sex.value for sex in Sex], type=str.lower, help="random if left out")
    add("--name", metavar="TEXT", default="")
    length = roll.add_mutually_exclusive_group()
    length.add_argument(
        "--rewards",
        metavar="N",
        type=_number_between(0, MAX_REWARDS),
        help=f"rolls after the mark and first attribute; {USUAL_REWARDS} if left out",
    )
    length.add_argument("--to-fate", action="store_true", help="go on until the career ends")
    length.add_argument("--fate", choices=[fate.value for fate in Fate if fate is not Fate.DEAD])
    add(
        "--count",
        metavar="N",
        type=_number_between(1, MAX_COUNT),
        default=1,
        help="how many champions",
    )
    add("--seed", metavar="N", type=int, help="the same seed gives the same champions")
    add("--no-retinue", action="store_true", help="a loner; gifted beasts remain")
    add(
        "--max-followers",
        metavar="N",
        type=_number_between(0, MOST_FOLLOWERS),
        help="the most models in the retinue, gifted beasts included",
    )
    add("--dice", metavar="TABLE=V,V", action="append", default=[], help="a table's next rolls")
    add("--save", metavar="CAMPAIGN", type=Path, help="add them to this file, or make it")
    add("--pdf", metavar="FILE", type=Path, help="print them to this file")
    _add_layout_options(roll)
    _add_json_option(roll)
    _add_pack_option(roll)


def _add_people_options(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="it is made if need be")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--player", action="store_true", help="they are player characters")
    parser.add_argument("--preview", action="store_true", help="only show how the file reads")
    _add_encoding_option(parser)
    _add_json_option(parser)
    _add_pack_option(parser)


def _add_fight_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", type=Path, metavar="CAMPAIGN")
    add("--side", metavar="NAME", action="append", required=True, help="the results are theirs")
    add("--against", metavar="NAME", action="append", required=True)
    add("--alone", action="store_true", help="champions come without their retinues")
    add("--runs", metavar="N", type=_number_between(1, MAX_FIGHTS), default=USUAL_FIGHTS)
    add("--seed", metavar="N", type=int)
    _add_json_option(parser)
    _add_pack_option(parser, PACK_NOT_NEEDED)


def _add_meanwhile_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", type=Path, metavar="CAMPAIGN")
    add("--turns", metavar="N", type=_number_between(1, MAX_TURNS), default=1, help="of 30 days")
    add("--seed", metavar="N", type=int, help="the same seed and file give the same events")
    _add_json_option(parser)
    _add_pack_option(parser)


def _add_show_options(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    _add_json_option(parser)
    _add_pack_option(parser, PACK_NOT_NEEDED)


def _add_print_options(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    parser.add_argument("--pdf", type=Path, metavar="FILE", required=True)
    _add_layout_options(parser)
    _add_pack_option(parser)


def _add_odds_options(parser: ArgumentParser) -> None:
    parser.add_argument("--god", metavar="ID", type=str.lower, required=True)
    parser.add_argument(
        "--careers", metavar="N", type=_number_between(1, MAX_CAREERS), default=USUAL_CAREERS
    )
    parser.add_argument("--seed", metavar="N", type=int)
    _add_json_option(parser)
    _add_pack_option(parser)


def _add_table_actions(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    listing = actions.add_parser("list", help="the tables that are rolled on")

    showing = actions.add_parser("show", help="one table with its odds, or a catalogue")
    showing.add_argument("id", metavar="ID")

    rolling = actions.add_parser("roll", help="roll on a table, and on those that it leads to")
    rolling.add_argument("id", metavar="ID")
    rolling.add_argument("--times", metavar="N", type=_number_between(1, 10_000), default=1)
    rolling.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same rolls")

    checking = actions.add_parser("check", help="find gaps, overlaps, loops and other faults")

    importing = actions.add_parser("import", help="show how a file reads, or add it to a pack")
    importing.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument("--into", type=Path, metavar="PACK_DIR", help="write its tables there")
    importing.add_argument("--as", dest="id", metavar="ID", help="as this table, replacing it")
    _add_encoding_option(importing)
    importing.add_argument(
        "--columns", choices=["one", "each"], help="one table, or one for each column of results"
    )

    exporting = actions.add_parser("export", help="write a table in another format")
    exporting.add_argument("id", metavar="ID")
    exporting.add_argument("--format", choices=["md", "csv", "foundry"], required=True)
    exporting.add_argument("--out", type=Path, metavar="FILE", help="standard output if left out")

    for action in (listing, showing, rolling, importing):
        _add_json_option(action)
    for action in (listing, showing, rolling, checking, importing, exporting):
        _add_pack_option(action)


def _add_layout_options(parser: ArgumentParser) -> None:
    parser.add_argument("--layout", choices=LAYOUTS, default=LAYOUTS[0], type=str.lower)
    parser.add_argument("--players", action="store_true", help="no statistics or secrets")
    parser.add_argument("--save-ink", action="store_true", help="in black and white")
    parser.add_argument("--paper", choices=["a4", "letter"], default="a4", type=str.lower)
    parser.add_argument("--history", action="store_true", help="print each history too")
    parser.add_argument("--tables", action="store_true", help="add the reward tables to game night")


def _add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_encoding_option(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="of a text file; else detected")


def _add_pack_option(
    parser: ArgumentParser, about: str = "a folder of tables to lay over the shipped ones"
) -> None:
    parser.add_argument("--pack", metavar="DIR", type=Path, action="append", default=[], help=about)


def _number_between(least: int, most: int) -> Callable[[str], int]:
    """Returns an argparse type that accepts a whole number from `least` to `most`."""

    # argparse shows this function's name: "invalid number value".
    def number(text: str) -> int:
        value = int(text)
        if not least <= value <= most:
            raise ArgumentTypeError(f"{text} is not from {least} to {most:,}")
        return value

    return number
