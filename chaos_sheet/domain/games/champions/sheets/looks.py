"""How a character looks, in words to read aloud."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter, Looks
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.wfrp import combat
from chaos_sheet.domain.wfrp.effects import Armour, Fear
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.state import Holding

_SLOT = "{}"
_A_SENTENCE = 4
_ONE_OF_EACH = (Tag.FACE, Tag.BUILD)
_COMMON_NOUNS = ("human", "dwarf", "elf", "halfling")
_FATED = {
    Fate.DAEMON_PRINCE: "Daemon Prince",
    Fate.SPAWN: "Spawn of Chaos",
    Fate.SKELETON: "skeleton",
}


@frozen
class _Sight:
    phrase: str
    gear: bool
    horror: int
    """The most horrible are told, when there are too many for all."""


def description(character: ChaosCharacter) -> str:
    sights = _sights(character.state)
    if character.looks is not None:
        return _with_changes(character.looks, [sight.phrase for sight in sights])
    body = _most_striking(sights, False, 2 * _A_SENTENCE)
    gear = _most_striking(sights, True)
    # Halved, so that the second sentence is no mere afterthought.
    first = len(body) if len(body) < _A_SENTENCE else (len(body) + 1) // 2
    sentences = (
        f"You see {_figure(character, body[:first])}.",
        f"Then you notice {_listed(body[first:])}." if body[first:] else "",
        f"The war-gear is {_listed(gear)}." if gear else "",
    )
    return " ".join(filter(None, sentences))


def glimpse(character: ChaosCharacter) -> str:
    """One sentence, for a follower among others."""
    if character.looks is not None:
        return " ".join(description(character).split())
    figure = _figure(character, _most_striking(_sights(character.state), False))
    return f"{figure[:1].upper()}{figure[1:]}."


def rewritten(character: ChaosCharacter, text: str) -> Looks:
    return Looks(text, tuple(sight.phrase for sight in _sights(character.state)))


def _with_changes(own: Looks, seen: Sequence[str]) -> str:
    new = [phrase for phrase in seen if phrase not in own.covers]
    told = f" New since then: {_listed(new)}." * bool(new)
    # An empty description is the GM's way of having none.
    return own.text + told if own.text.strip() else own.text


def _figure(character: ChaosCharacter, phrases: Sequence[str]) -> str:
    fate = character.state.fate
    count = character.state.count
    kind = titles.species(character, count)
    if character.creature.id in _COMMON_NOUNS and not character.calling:
        kind = kind.lower()
    kind = _FATED.get(fate, kind) if fate else kind
    kind = titles.with_article(kind) if count == 1 else f"{count} {kind}"
    if fate is Fate.DEAD:
        kind = f"the remains of {kind}"
    return f"{kind}, {'each ' * (count > 1)}with {_listed(phrases)}" if phrases else kind


def _most_striking(sights: Sequence[_Sight], gear: bool, most: int = _A_SENTENCE) -> list[str]:
    sort = (sight for sight in sights if sight.gear is gear)
    return [sight.phrase for sight in sorted(sort, key=lambda sight: -sight.horror)[:most]]


def _sights(state: ChampionState) -> list[_Sight]:
    parts: dict[int | None, list[Holding]] = {}
    for holding in state.holdings.values():
        parts.setdefault(holding.within, []).append(holding)

    def phrases(holding: Holding) -> Iterator[str]:
        own = holding.rule.looks if holding.rule else ""
        inner = parts.get(holding.id, [])
        if _SLOT in own:
            filling = [p for part in inner if part.kind is Kind.DETAIL for p in phrases(part)]
            own = own.replace(_SLOT, _listed(list(dict.fromkeys(filling)))) if filling else ""
            inner = [part for part in inner if part.kind is not Kind.DETAIL]
        yield from filter(None, [own])
        for part in inner:
            yield from phrases(part)

    found: dict[str, _Sight] = {}
    wholes = parts.get(None, [])
    latest = {tag: whole for whole in wholes for tag in _ONE_OF_EACH if whole.tagged(tag)}
    for whole in (w for w in wholes if all(w is latest[t] for t in latest if w.tagged(t))):
        every = [whole, *parts.get(whole.id, ())]
        gear = whole.kind is not Kind.POWER and any(map(_is_gear, every))
        seen = list(phrases(whole)) if gear or _body_shows(state, whole) else []
        if seen and not combat.useless(state, whole):
            found |= {phrase: _Sight(phrase, gear, _horror(every)) for phrase in seen}
    # Of two like swords, the plainer need not be told.
    return [s for s in found.values() if not any(o.startswith(f"{s.phrase} ") for o in found)]


def _body_shows(state: ChampionState, whole: Holding) -> bool:
    if state.fate in (Fate.DEAD, Fate.SKELETON):
        return (
            state.fate is Fate.SKELETON
            and whole.rule is not None
            and whole.rule.home == table_ids.FATES
        )
    return whole.kind is Kind.POWER or not state.tagged(Tag.VEIL)


def _is_gear(holding: Holding) -> bool:
    suit = any(isinstance(effect, Armour) and effect.suit for effect in holding.lasting)
    return suit or combat.is_weapon(holding) or holding.kind in (Kind.TRAPPING, Kind.ITEM)


def _horror(holdings: Sequence[Holding]) -> int:
    """What he is comes first, and what anyone might own comes last."""
    rank = {Kind.POWER: 9, Kind.GIFT: 1, Kind.TRAPPING: -1}.get(holdings[0].kind, 0)
    effects = (effect for holding in holdings for effect in holding.lasting)
    return rank + sum(effect.points for effect in effects if isinstance(effect, Fear))


def _listed(phrases: Sequence[str]) -> str:
    *most, last = phrases or [""]
    mark = ";" if any("," in phrase for phrase in phrases) else ","
    pause = mark if len(most) > 1 or any(" and " in phrase for phrase in phrases) else ""
    return f"{f'{mark} '.join(most)}{pause} and {last}" if most else last
