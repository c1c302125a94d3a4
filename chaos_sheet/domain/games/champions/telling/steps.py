"""A sentence for any one step that is not told together with others."""

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.enums import StepKind
from chaos_sheet.domain.games.champions.sheets.step_summaries import gain_name
from chaos_sheet.domain.games.champions.steps import Join, Leave, Step
from chaos_sheet.domain.games.champions.telling.deeds import is_account
from chaos_sheet.domain.games.champions.telling.naming import (
    THEY,
    ToldStep,
    changes_in_words,
    fallen,
    gains_in_words,
    leader_at,
    name_of,
    ops_of,
    ops_until,
    possessive,
    pronouns_at,
    what_it_brought,
)
from chaos_sheet.domain.history.sentences import full_stop
from chaos_sheet.domain.phrases import capitalised, in_sentence, listed, number_word
from chaos_sheet.domain.wfrp.operations import ChangeCount, Gain, Lose, Reword, SetAttack

_EDITS = ("By hand", "Updated", "House rule", "Rolled again")
_REMOVALS = (" removed", " rolled again")
_FORMS = {
    "Dismissed": "{leader} dismissed {name}.",
    "Cast out": "{leader} cast {name} out.",
    "Turns wild": "{name} ran wild.",
    "Tamed": "{name} {was} tamed.",
    "The master's frenzy": "{name} caught {his} master's frenzy.",
}
"""By a step's occasion."""


def step_sentence(campaign: Campaign, event: ToldStep) -> str:
    """Returns a step in words, or "" if the steps around it say all that there is to say."""
    return capitalised(_words(campaign, event))


def _words(campaign: Campaign, event: ToldStep) -> str:
    character, step = event
    name = name_of(character)
    pronouns = pronouns_at(character, step.seq)
    leader = leader_at(campaign, character, step.seq)
    leaders_name = name_of(leader) if leader else f"{pronouns.his} master"
    note = step.notes[0].removesuffix(".") if step.notes else ""
    if step.occasion in _FORMS:
        was = "were" if pronouns is THEY else "was"
        return _FORMS[step.occasion].format(
            name=name, leader=leaders_name, his=pronouns.his, was=was
        )
    if step.kind is StepKind.HAND_DOWN:
        receiver = in_sentence(note.removeprefix("Given to "))
        return f"{name} handed {pronouns.his} {listed(_names_lost(event))} down to {receiver}."
    if step.kind is StepKind.CASUALTIES:
        return f"{fallen(event)} fell."
    match step.occasion:
        case "Splits":
            count = number_word(-ops_of(step, ChangeCount)[0].change)
            new_name = in_sentence(note.partition(" went apart as ")[2])
            return f"{count} of {name} went apart, to be known as {new_name}."
        case "Merges" if ops_of(step, Leave):
            return f"{name} became part of {in_sentence(note.removeprefix('Became part of '))}."
        case "Merges" | "Parts" | "Retinue" | "None left" | "Leaves":
            return ""
        case "The warband":
            return f"{possessive(name)} warband scattered." if note == "It scatters" else ""
        case "Meanwhile" if step.cause is None:
            outcome, _, account = note.partition(". ")
            return f"{name} went looking for battle. {outcome}: {account[:1].lower()}{account[1:]}."
        case "Sponsorship":
            gained = what_it_brought(event)
            return f"As a sponsor, {name} came by {gained}." if gained else ""
    if ops_of(step, Join):
        return f"{name} passed into {possessive(leaders_name)} keeping."
    if ops_of(step, Leave):
        return f"{name} left {possessive(leaders_name)} warband."
    notes = [full_stop(pronouns.reword(note)) for note in step.notes if not is_account(note)]
    if gained := what_it_brought(event):
        return f"{name} gained {gained}."
    return f"{name}: {' '.join(notes)}" if notes else ""


def arrival_sentence(event: ToldStep) -> str:
    """Returns the gifts and attributes with which a follower came, if any."""
    gained = gains_in_words(event.subject, ops_of(event.step, Gain))
    return capitalised(f"{name_of(event.subject)} came with {gained}.") if gained else ""


def is_edit(step: Step) -> bool:
    """Returns whether a step is the GM's bookkeeping, and no event of the story."""
    return step.occasion in _EDITS or step.occasion.endswith(_REMOVALS)


def edit_sentence(event: ToldStep) -> str:
    """Returns what the GM changed on a sheet."""
    character, step = event
    gains = ops_of(step, Gain)
    added = [gain_name(gain) for gain in gains if gain.within is None]
    parts = (
        ("to add", added),
        ("to remove", _names_lost(event)),
        ("to reword", list(dict.fromkeys(op.name for op in ops_of(step, Reword)))),
        ("to change", ["an attack"] if ops_of(step, SetAttack) else []),
        ("by", [] if gains else changes_in_words(step)),
    )
    how = listed([f"{verb} {listed(names)}" for verb, names in parts if names])
    notes = list(step.notes)
    if step.occasion.endswith(_REMOVALS):
        notes.insert(0, step.occasion)
    opening = f"{possessive(name_of(character))} sheet was amended {how}"
    return capitalised(" ".join(map(full_stop, (opening, *notes))))


def _names_lost(event: ToldStep) -> list[str]:
    character, step = event
    lost_ids = {op.id for op in ops_of(step, Lose)}
    gains = ops_until(character, step.seq, Gain) if lost_ids else ()
    return list(dict.fromkeys(gain_name(gain) for gain in gains if gain.id in lost_ids))
