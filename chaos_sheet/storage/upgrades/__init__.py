"""The upgrades that bring a campaign file of an earlier format up to date, one format at a time.

An upgrade changes the parsed TOML in place, before it is checked. It skips any value of the
wrong type, which the check then reports.
"""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from chaos_sheet.storage.upgrades import from_format_1


@frozen
class Upgrade:
    """The changes from one format to the next."""

    change_header: Callable[[dict[str, Any], Sequence[str]], None]
    """Changes the keys at the top. It is also given the names of the GM's packs from format 1."""
    change_sheet: Callable[[str, dict[str, Any], dict[str, Any]], None]
    """Changes one sheet, given its game's id, the sheet with its `id`, and the rest of the file."""


UPGRADES = {1: Upgrade(from_format_1.upgrade_header, from_format_1.upgrade_sheet)}
"""The upgrades, by the format that each starts from."""
FORMAT = len(UPGRADES) + 1


def upgrades_from(format: int) -> list[Upgrade]:
    """Returns the upgrades that a file in this format needs, in the order to apply them."""
    return [UPGRADES[start] for start in range(format, FORMAT)]
