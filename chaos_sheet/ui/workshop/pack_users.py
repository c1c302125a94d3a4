"""The sentence that says which campaigns share a pack."""

import os
from pathlib import Path

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack, PackKind

_MOST_NAMED = 4


def campaign_name(path: Path) -> str:
    # Unlike `Path.exists`, this raises nothing for a drive that cannot be reached.
    is_there = os.path.exists(path)  # noqa: PTH110
    return path.stem if is_there else f"{path.stem} (moved or deleted)"


def who_shares(pack_editor: PackEditor, pack: InstalledPack) -> str:
    """Returns a sentence about the campaigns that use a pack, besides the open one."""
    if not pack.is_own:
        return "It was named on the command line."
    names = [campaign_name(path) for path in pack_editor.campaigns_sharing(pack)]
    if len(names) > _MOST_NAMED:
        named = names[: _MOST_NAMED - 1]
        names = [*named, f"{len(names) - len(named)} others"]
    if pack.kind is not PackKind.ONE_CAMPAIGN:
        names.append("new campaigns")
    if not names:
        return "No other campaign uses it."
    if len(names) == 1:
        return f"It is also used by {names[0]}."
    return f"It is also used by {', '.join(names[:-1])} and {names[-1]}."
