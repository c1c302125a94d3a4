"""The upgrade from campaign format 1 to 2. Its strings are format 1's, and must never change."""

from collections.abc import Iterator, Sequence
from typing import Any

from chaos_sheet.storage.upgrades.format_1_declined import mark_as_format_1

_STEP_KINDS = {
    "Reward": "reward",
    "Follower's reward": "follower-reward",
    "Special reward": "special-reward",
    "Casualties": "casualties",
    "The GM's gift": "boon",
    "Hands down": "hand-down",
    "Fate": "fate",
}
_HERO_FATES = {"Spawn": "spawn", "Daemon Prince": "daemon-prince"}
_FIRST_PACK = "My tables"


def upgrade_heading(data: dict[str, Any], installed_packs: Sequence[str]) -> None:
    """Replaces `packs_off` with `packs`. Format 1 used every pack that it did not list as off."""
    off = data.get("packs_off", [])
    if not isinstance(off, list):
        raise ValueError("packs_off: expected a list in [ ]")
    data.pop("packs_off", None)
    used = [name for name in installed_packs if name not in off]
    data["packs"] = used
    if used:
        data["edits_go_to"] = _FIRST_PACK if _FIRST_PACK in used else used[-1]


def upgrade_sheet(game: str, sheet: dict[str, Any]) -> None:
    """Upgrades one sheet's declined updates and steps, in place."""
    if isinstance(sheet.get("kept"), list):
        sheet["declined"] = [mark_as_format_1(str(key)) for key in sheet.pop("kept")]
    for step in _dicts_in(sheet, "steps"):
        if game == "champions":
            _upgrade_champions_step(step)
        elif game == "favoured":
            _upgrade_favoured_step(step)


def _upgrade_champions_step(step: dict[str, Any]) -> None:
    if kind := _STEP_KINDS.get(str(step.get("occasion"))):
        del step["occasion"]
        step["kind"] = kind
    for op in _dicts_in(step, "ops"):
        if op.get("op") != "gain":
            continue
        # In format 1, no `lasting` meant no lasting effects. Now it would mean the rule's own.
        op.setdefault("lasting", [])
        if "rule" not in op and op.get("kind") == "detail" and op.get("name") == "Spare":
            op["spare"] = True


def _upgrade_favoured_step(step: dict[str, Any]) -> None:
    for hero in _dicts_in(step.get("clash"), "heroes"):
        if fate := _HERO_FATES.get(str(hero.get("fate"))):
            hero["fate"] = fate


def _dicts_in(data: object, key: str) -> Iterator[dict[str, Any]]:
    """Yields the dicts in the list `data[key]`, skipping anything of the wrong type."""
    listed = data.get(key) if isinstance(data, dict) else None
    if isinstance(listed, list):
        yield from (item for item in listed if isinstance(item, dict))
