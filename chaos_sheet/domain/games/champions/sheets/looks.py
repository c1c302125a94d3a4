"""Descriptions of how a character looks, to read aloud."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter, Looks
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.wfrp import combat
from chaos_sheet.domain.wfrp.effects import Fear
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.state import Holding

_SLOT = "{}"
"""The place in a row's looks where the looks of its details go."""
_PHRASES_PER_SENTENCE = 4
_EXCLUSIVE_TAGS = (Tag.FACE, Tag.BUILD)
"""He has only one face and one build, so only the latest holding with each tag shows."""
_COMMON_NOUNS = ("human", "dwarf", "elf", "halfling")
_FATE_NOUNS = {
    Fate.DAEMON_PRINCE: "Daemon Prince",
    Fate.SPAWN: "Spawn of Chaos",
    Fate.SKELETON: "skeleton",
}

_HORROR_BY_KIND = {Kind.POWER: 9, Kind.GIFT: 1, Kind.TRAPPING: -1}
"""What he is comes first, and what anyone might own comes last."""


@frozen
class _Sight:
    """One visible feature, of his body or of his gear."""

    phrase: str
    gear: bool
    horror: int
    """Its priority, when there are too many features to mention them all."""


def description(character: ChaosCharacter) -> str:
    """Returns the GM's own description, brought up to date, or else a generated one."""
    sights = _sights(character.state)
    if character.looks is not None:
        return _with_changes(character.looks, [sight.phrase for sight in sights])
    body = _most_striking(sights, gear=False, most=2 * _PHRASES_PER_SENTENCE)
    gear = _most_striking(sights, gear=True)
    # Halved, so that the second sentence is no mere afterthought.
    split = len(body) if len(body) < _PHRASES_PER_SENTENCE else (len(body) + 1) // 2
    sentences = [f"You see {_noun_phrase(character, body[:split])}."]
    if body[split:]:
        sentences.append(f"Then you notice {_join_phrases(body[split:])}.")
    if gear:
        sentences.append(f"The war-gear is {_join_phrases(gear)}.")
    return " ".join(sentences)


def glimpse(character: ChaosCharacter) -> str:
    """Returns a description on one line, for a follower among others."""
    if character.looks is not None:
        return " ".join(description(character).split())
    body = _most_striking(_sights(character.state), gear=False)
    phrase = _noun_phrase(character, body)
    return f"{phrase[:1].upper()}{phrase[1:]}."


def rewritten(character: ChaosCharacter, text: str) -> Looks:
    """Returns the GM's text as Looks that cover all that can be seen of him now."""
    return Looks(text, tuple(sight.phrase for sight in _sights(character.state)))


def _with_changes(looks: Looks, visible: Sequence[str]) -> str:
    """Returns the GM's text, followed by the features gained since it was written."""
    # An empty description is the GM's way of having none.
    if not looks.text.strip():
        return looks.text
    new = [phrase for phrase in visible if phrase not in looks.covers]
    if not new:
        return looks.text
    return f"{looks.text} New since then: {_join_phrases(new)}."


def _noun_phrase(character: ChaosCharacter, phrases: Sequence[str]) -> str:
    """Returns what he is, with these features, such as "a human, with horns"."""
    fate = character.state.fate
    count = character.state.count
    kind = titles.species(character, count)
    if character.creature.id in _COMMON_NOUNS and not character.calling:
        kind = kind.lower()
    if fate in _FATE_NOUNS:
        kind = _FATE_NOUNS[fate]
    kind = titles.with_article(kind) if count == 1 else f"{count} {kind}"
    if fate is Fate.DEAD:
        kind = f"the remains of {kind}"
    if not phrases:
        return kind
    link = "each with" if count > 1 else "with"
    return f"{kind}, {link} {_join_phrases(phrases)}"


def _most_striking(
    sights: Sequence[_Sight], *, gear: bool, most: int = _PHRASES_PER_SENTENCE
) -> list[str]:
    """Returns the phrases for his gear, or for his body, the most horrible first."""
    matching = [sight for sight in sights if sight.gear is gear]
    matching.sort(key=lambda sight: -sight.horror)
    return [sight.phrase for sight in matching[:most]]


def _sights(state: ChampionState) -> list[_Sight]:
    """Returns all that can be seen of him."""
    parts_by_parent: dict[int | None, list[Holding]] = {}
    for holding in state.holdings.values():
        parts_by_parent.setdefault(holding.within, []).append(holding)

    found: dict[str, _Sight] = {}
    for root in _without_superseded(parts_by_parent.get(None, [])):
        with_parts = [root, *parts_by_parent.get(root.id, ())]
        is_gear = root.kind is not Kind.POWER and any(map(_is_gear, with_parts))
        if not is_gear and not _body_shows(state, root):
            continue
        phrases = list(_phrases(root, parts_by_parent))
        if phrases and not combat.blocked_by(state, root):
            for phrase in phrases:
                found[phrase] = _Sight(phrase, is_gear, _horror(with_parts))

    # A phrase that another begins with adds nothing, as with the plainer of two like swords.
    sights = []
    for sight in found.values():
        if not any(other.startswith(f"{sight.phrase} ") for other in found):
            sights.append(sight)
    return sights


def _without_superseded(holdings: Sequence[Holding]) -> Iterator[Holding]:
    """Yields the holdings, but for any face or build that a later one has replaced."""
    latest: dict[Tag, Holding] = {}
    for holding in holdings:
        for tag in _EXCLUSIVE_TAGS:
            if holding.tagged(tag):
                latest[tag] = holding
    for holding in holdings:
        if all(latest[tag] is holding for tag in latest if holding.tagged(tag)):
            yield holding


def _phrases(holding: Holding, parts_by_parent: dict[int | None, list[Holding]]) -> Iterator[str]:
    """Yields the looks of a holding and its parts. A slot with nothing to fill it gives none."""
    phrase = holding.rule.looks if holding.rule else ""
    parts = parts_by_parent.get(holding.id, [])
    if _SLOT in phrase:
        filling: list[str] = []
        for part in parts:
            if part.kind is Kind.DETAIL:
                filling += _phrases(part, parts_by_parent)
        distinct = list(dict.fromkeys(filling))
        phrase = phrase.replace(_SLOT, _join_phrases(distinct)) if distinct else ""
        parts = [part for part in parts if part.kind is not Kind.DETAIL]
    if phrase:
        yield phrase
    for part in parts:
        yield from _phrases(part, parts_by_parent)


def _body_shows(state: ChampionState, holding: Holding) -> bool:
    """Returns whether a bodily feature can be seen, given his fate and any veil."""
    if state.fate is Fate.DEAD:
        return False
    if state.fate is Fate.SKELETON:
        return holding.rule is not None and holding.rule.home == table_ids.FATES
    return holding.kind is Kind.POWER or not state.tagged(Tag.VEIL)


def _is_gear(holding: Holding) -> bool:
    return (
        combat.is_suit(holding)
        or combat.is_weapon(holding)
        or holding.kind in (Kind.TRAPPING, Kind.ITEM)
    )


def _horror(holdings: Sequence[Holding]) -> int:
    """Returns how striking a holding is, given it and then its parts."""
    horror = _HORROR_BY_KIND.get(holdings[0].kind, 0)
    for holding in holdings:
        horror += sum(effect.points for effect in holding.lasting if isinstance(effect, Fear))
    return horror


def _join_phrases(phrases: Sequence[str]) -> str:
    """Returns the phrases as an English list, with semicolons if any has a comma."""
    if not phrases:
        return ""
    *leading, last = phrases
    if not leading:
        return last
    separator = ";" if any("," in phrase for phrase in phrases) else ","
    text = f"{separator} ".join(leading)
    if len(leading) > 1 or any(" and " in phrase for phrase in phrases):
        text += separator
    return f"{text} and {last}"
