"""Sentences for the steps that stand out: deaths, fates and changes of command."""

import re

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.steps import Become, Lead, Step
from chaos_sheet.domain.games.champions.telling.naming import (
    THEY,
    ToldStep,
    head_at,
    leader_at,
    name_of,
    ops_of,
    possessive,
    pronouns_at,
)
from chaos_sheet.domain.history.sentences import full_stop
from chaos_sheet.domain.phrases import capitalised, number_word

_ENDS = {
    Fate.DAEMON_PRINCE: "{was} raised up as a Daemon Prince",
    Fate.SPAWN: "collapsed into {spawn}",
    Fate.SKELETON: "died, but rose again as a Skeleton Champion",
    Fate.DEAD: "died",
}
_DEATHS = {
    Fate.SKELETON: "{was} slain, but rose again as a Skeleton Champion",
    Fate.DEAD: "{was} slain",
}
_LAST_CHANGES = (
    "{name} took one change too many, and {end}.",
    "{name} could bear no more changes, and {end}.",
    "{name} went on changing, and at last {end}.",
)
_EYE = re.compile(r"The Eye of God counted (.+)\.")
_ONE_TOO_MANY = re.compile(r"The .+ result is one change too many\.")
_TO_NOTHING = re.compile(r"(.+) took (\w+) to 0\.")


def is_slain(step: Step) -> bool:
    return step.notes[:1] in (("Slain.",), ("Slain in battle.",))


def fate_sentence(campaign: Campaign, event: ToldStep) -> str:
    """Returns how he met his fate. A reason that no rule gave follows word for word."""
    character, step = event
    fate = ops_of(step, Become)[0].fate
    pronouns = pronouns_at(character, step.seq)
    reason = step.notes[0] if step.notes else ""
    form = _DEATHS[fate] if is_slain(step) and fate in _DEATHS else _ENDS[fate]
    is_unit = pronouns is THEY
    end = form.format(
        was="were" if is_unit else "was", spawn="Chaos Spawn" if is_unit else "a Chaos Spawn"
    )
    name = _with_allegiance(campaign, character, step.seq)
    if eye := _EYE.fullmatch(reason):
        counts = re.sub(r"\d+", lambda number: number_word(int(number[0])), eye[1])
        text = f"The Eye of God found {counts} in {name.rstrip(',')}, and {pronouns.he} {end}."
    elif _ONE_TOO_MANY.fullmatch(reason):
        text = _LAST_CHANGES[step.seq % len(_LAST_CHANGES)].format(name=name, end=end)
    elif loss := _TO_NOTHING.fullmatch(reason):
        text = f"{name} lost the last of {pronouns.his} {loss[2]} to {loss[1]}, and {end}."
    elif reason.startswith("Offended the god"):
        text = f"{name} offended {character.god.name} past pardon, and {end}."
    elif reason.startswith("The year and a day"):
        text = f"{name} had walked for a year and a day, and now crumbled to dust."
    elif is_slain(step) or reason in ("", "Raised by the GM."):
        text = f"{name} {end}."
    else:
        text = f"{name} {end}. {full_stop(reason)}"
    return capitalised(text)


def command_sentence(campaign: Campaign, event: ToldStep) -> str:
    """Returns how he came to be a champion with no master."""
    character, step = event
    name = character.full_name
    his = pronouns_at(character, step.seq).his
    succeeding = ops_of(step, Lead)[0].succeeding
    leader = leader_at(campaign, character, step.seq - 1)
    if succeeding is not None:
        forerunner = campaign.subjects.get(succeeding)
        whose = possessive(forerunner.name) if forerunner else "the"
        if step.cause is None:
            return f"{name} took over {whose} warband."
        return f"{name} succeeded to the command of {whose} warband."
    if leader is None and character.person is not None:
        return f"{name} fell to Chaos, and gave {his} soul to {character.god.name}."
    service = f"{possessive(name_of(leader))} service" if leader else f"{his} master"
    if step.cause is not None:
        return f"{name} left {service}, for a Daemon Prince follows no mortal."
    return f"{name} left {service}, to raise a warband of {his} own."


def _with_allegiance(campaign: Campaign, character: ChaosCharacter, seq: int) -> str:
    head = head_at(campaign, character, seq)
    if head is character:
        return character.full_name if character.epithet else name_of(character)
    if character.name in (character.creature.name, character.creature.plural):
        return f"{possessive(name_of(head))} {character.name}"
    return f"{name_of(character)}, of {possessive(name_of(head))} warband,"
