"""Descriptions of how a character looks, to read aloud."""

from collections.abc import Sequence

from attrs import asdict

from chaos_sheet.domain.games.champions.character import ChaosCharacter, Looks
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import looks_sentences as sentences
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.sheets.sights import Sight, pick, sights
from chaos_sheet.domain.phrases import capitalised, listed, number_word, with_article
from chaos_sheet.domain.wfrp.enums import Sex

_MOST_AT_FIRST = 2
_MOST_IN_A_SENTENCE = 4
_MOST_GEAR = 3
_MEN = {"human": "man", "dwarf": "dwarf", "elf": "elf", "halfling": "halfling", "gnome": "gnome"}
_FATE_NOUNS = {
    Fate.DAEMON_PRINCE: "Daemon Prince",
    Fate.SPAWN: "Spawn of Chaos",
    Fate.SKELETON: "skeleton",
}


def description(character: ChaosCharacter) -> str:
    """Returns the GM's own description, brought up to date, or else a generated one."""
    visible = sights(character)
    if character.looks is not None:
        return _with_changes(character.looks, visible)
    if character.is_person and not character.state.attributes:
        # The sentences are for a foe who is met for the first time.
        return ""
    body = [sight.phrase for sight in visible if sight.is_bodily]
    gear = [sight.phrase for sight in visible if sight.gear][:_MOST_GEAR]
    if character.state.fate is Fate.DEAD:
        return _remains(character, gear)
    further = body[_MOST_AT_FIRST:][:_MOST_IN_A_SENTENCE]
    if character.state.count > 1:
        return _several(character, body[:_MOST_IN_A_SENTENCE], gear)
    openings = sentences.OPENINGS if body else sentences.PLAIN_OPENINGS
    parts = [_sentence(character, openings, body[:_MOST_AT_FIRST])]
    if further:
        parts.append(_sentence(character, sentences.FURTHER_FEATURES, further))
    if gear:
        parts.append(_sentence(character, sentences.GEAR, gear))
    if familiars := [sight.phrase for sight in visible if sight.familiar]:
        parts.append(_sentence(character, sentences.FAMILIARS, familiars))
    return " ".join(parts)


def glimpse(character: ChaosCharacter) -> str:
    """Returns a description on one line, for a follower among others."""
    if character.looks is not None:
        return " ".join(description(character).split())
    who = capitalised(_who(character))
    body = [sight.phrase for sight in sights(character) if sight.is_bodily]
    if not body:
        return f"{who}."
    link = "each with" if character.state.count > 1 else "with"
    return f"{who}, {link} {listed(body[:_MOST_IN_A_SENTENCE])}."


def rewritten(character: ChaosCharacter, text: str) -> Looks:
    """Returns the GM's text as Looks that cover all that can be seen of him now."""
    return Looks(text, tuple(sight.usual_phrase for sight in sights(character)))


def _with_changes(looks: Looks, visible: Sequence[Sight]) -> str:
    """Returns the GM's text, followed by the features gained since it was written."""
    # An empty description is the GM's way of having none.
    if not looks.text.strip():
        return looks.text
    new = [sight.phrase for sight in visible if sight.usual_phrase not in looks.covers]
    if not new:
        return looks.text
    return f"{looks.text} New since then: {listed(new)}."


def _remains(character: ChaosCharacter, gear: Sequence[str]) -> str:
    beside = f", beside {listed(gear)}" if gear else ""
    return f"You see the remains of {_who(character)}{beside}."


def _several(character: ChaosCharacter, body: Sequence[str], gear: Sequence[str]) -> str:
    opening = f"You see {_who(character)}."
    if body:
        opening = _sentence(character, sentences.OPENINGS_FOR_SEVERAL, body)
    return f"{opening} Each bears {listed(gear)}." if gear else opening


def _sentence(character: ChaosCharacter, shapes: Sequence[str], phrases: Sequence[str]) -> str:
    """Returns the phrases in the one of the shapes that goes with his seed."""
    words = {"who": _who(character), "seen": listed(phrases), **asdict(character.pronouns)}
    words |= {key.title(): capitalised(value) for key, value in words.items()}
    return pick(shapes, character.seed, shapes[0]).format(**words)


def _who(character: ChaosCharacter) -> str:
    """Returns what he is, such as "a grim woman", "an elf" or "seven Beastmen"."""
    count = character.state.count
    fate_noun = _FATE_NOUNS.get(character.state.fate or Fate.DEAD)
    if count == 1 and character.can_be_rewarded:
        bearing = pick(sentences.BEARINGS, character.seed, "bearing")
        return with_article(f"{bearing} {_noun(character)}")
    if count == 1:
        return with_article(fate_noun or _noun(character))
    if character.is_champion:
        return f"{number_word(count)} copies of the same {fate_noun or _noun(character)}"
    kind = titles.species(character, count)
    if fate_noun:
        kind = fate_noun if character.state.fate is Fate.SPAWN else f"{fate_noun}s"
    elif character.creature.id in _MEN:
        kind = kind.lower()
    return f"{number_word(count)} {kind}"


def _noun(character: ChaosCharacter) -> str:
    if character.calling:
        return character.calling
    man = _MEN.get(character.creature.id.removeprefix("wood-"))
    if man is None:
        return character.creature.name
    if character.sex is Sex.MALE:
        return man
    return "woman" if man == "man" else f"{man} woman"
