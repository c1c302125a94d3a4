"""The upgrade from campaign format 1 to 2. Its strings are format 1's, and must never change."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from chaos_sheet.domain.words import count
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
_OCCASIONS = {
    "Changes with him": "Changes with the other form",
    "His fate holds": "The fate holds",
    "His master's frenzy": "The master's frenzy",
    "His warband": "The warband",
}
_NOTES = {
    "He was slain.": "Slain.",
    "He was slain in battle.": "Slain in battle.",
    "He offended his god.": "Offended the god.",
    "He offended his god past pardon.": "Offended the god past pardon.",
    "His year and a day are over, and he crumbles to dust.": (
        "The year and a day are over, and the bones crumble to dust."
    ),
}
_EYE_VERDICT = re.compile(r"The Eye of God weighed him: gifts (\d{1,9}), attributes (\d{1,9})\.")
_HERO_FATES = {"Spawn": "spawn", "Daemon Prince": "daemon-prince"}
_LOWERS_VALUE = ("By hand", "Founded afresh", "A parting")
_WARBANDS_RESULT = re.compile(
    r"(?P<scenario>.*); victory points (?P<verb>\w+): (?P<score>\d{1,9}(?: to \d{1,9})+)\. "
    r"Against (?P<foes>.*)\. (?P<verdict>Won|Drawn|Lost)[^.]*\."
)
_FIRST_PACK = "My tables"


def upgrade_header(data: dict[str, Any], installed_packs: Sequence[str]) -> None:
    """Replaces `packs_off` with `packs`. Format 1 used every pack that it did not list as off."""
    off = data.get("packs_off", [])
    if not isinstance(off, list):
        raise ValueError("packs_off: expected a list in [ ]")
    data.pop("packs_off", None)
    used = [name for name in installed_packs if name not in off]
    data["packs"] = used
    if used:
        data["edits_go_to"] = _FIRST_PACK if _FIRST_PACK in used else used[-1]


def upgrade_sheet(game: str, sheet: dict[str, Any], data: dict[str, Any]) -> None:
    """Upgrades one sheet's declined updates and steps, and its game's house rules in `data`."""
    if isinstance(sheet.get("kept"), list):
        sheet["declined"] = [mark_as_format_1(str(key)) for key in sheet.pop("kept")]
    for step in _dicts_in(sheet, "steps"):
        if game == "champions":
            _upgrade_champions_step(step)
        elif game == "favoured":
            _upgrade_favoured_step(step)
        elif game == "warbands":
            _upgrade_warbands_step(step, sheet["id"], data)
    if game == "warbands":
        _keep_falling_value(data)


def _upgrade_champions_step(step: dict[str, Any]) -> None:
    if kind := _STEP_KINDS.get(str(step.get("occasion"))):
        del step["occasion"]
        step["kind"] = kind
    _reword_champions_step(step)
    for op in _dicts_in(step, "ops"):
        if op.get("op") != "gain":
            continue
        # In format 1, no `lasting` meant no lasting effects. Now it would mean the rule's own.
        op.setdefault("lasting", [])
        if "rule" not in op and op.get("kind") == "detail" and op.get("name") == "Spare":
            op["spare"] = True


def _reword_champions_step(step: dict[str, Any]) -> None:
    """Gives a step the words by which the chronicle knows what kind of event it was."""
    if occasion := _OCCASIONS.get(str(step.get("occasion"))):
        step["occasion"] = occasion
    notes = step.get("notes")
    if isinstance(notes, list):
        step["notes"] = [_reworded(note) if isinstance(note, str) else note for note in notes]
    for throw in _dicts_in(step, "throws"):
        if throw.get("set_aside") == "He refused it.":
            throw["set_aside"] = "Refused."


def _reworded(note: str) -> str:
    if verdict := _EYE_VERDICT.fullmatch(note):
        gifts = count(int(verdict[1]), "gift")
        attributes = count(int(verdict[2]), "attribute")
        return f"The Eye of God counted {gifts} and {attributes}."
    note = note.replace(" result leaves nothing of the mind.", " result is one change too many.")
    return _NOTES.get(note, note)


def _upgrade_favoured_step(step: dict[str, Any]) -> None:
    for hero in _dicts_in(step.get("clash"), "heroes"):
        if fate := _HERO_FATES.get(str(hero.get("fate"))):
            hero["fate"] = fate


def _keep_falling_value(data: dict[str, Any]) -> None:
    """Turns on the house rule for a band's value, which in format 1 always fell with its losses."""
    house_rules = data.setdefault("house_rules", {})
    if isinstance(house_rules, dict):
        switches = house_rules.setdefault("warbands", {})
        if isinstance(switches, dict):
            switches["value_falls"] = True


def _upgrade_warbands_step(step: dict[str, Any], band_id: str, data: dict[str, Any]) -> None:
    """Gives keys to what only a step's words said, and puts the band's own score first."""
    if step.get("occasion") in _LOWERS_VALUE:
        step["lowers_value"] = True
    notes = step.get("notes")
    if not (isinstance(notes, list) and notes):
        return
    result = _WARBANDS_RESULT.fullmatch(str(notes[0]))
    if result is None:
        return
    step["game"] = {
        "scenario": result["scenario"],
        "foes": result["foes"],
        "verdict": result["verdict"].lower(),
        "conceded": result["verb"] == "conceded",
    }
    points = [int(total) for total in result["score"].split(" to ")]
    side = _side_in_battle(data, step.get("cause"), band_id)
    if side is not None and side < len(points):
        points.insert(0, points.pop(side))
        step["game"]["points"] = points
        start, end = result.span("score")
        notes[0] = result.string[:start] + " to ".join(map(str, points)) + result.string[end:]


def _side_in_battle(data: dict[str, Any], seq: object, id: str) -> int | None:
    """Returns the index of a subject's side, or None if the chronicle no longer has the battle."""
    for battle in _dicts_in(data, "chronicle"):
        if battle.get("seq") == seq:
            for index, side in enumerate(_dicts_in(battle, "sides")):
                if side.get("subjects") == [id]:
                    return index
    return None


def _dicts_in(data: object, key: str) -> Iterator[dict[str, Any]]:
    """Yields the dicts in the list `data[key]`, skipping anything of the wrong type."""
    listed = data.get(key) if isinstance(data, dict) else None
    if isinstance(listed, list):
        yield from (item for item in listed if isinstance(item, dict))
