"""What can be seen of a character, as phrases."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2s

from attrs import frozen

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import Fear
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.tables import Entry

_SLOT = "{}"
"""The place in a row's looks where the looks of its details go."""
_STRIKING_BY_KIND = {Kind.POWER: 9, Kind.GIFT: 1, Kind.ATTRIBUTE: 1, Kind.TRAPPING: -1}
"""What he is comes first, and what anyone might own comes last."""
_GIVES_WAY_TO = (
    (Tag.MUSCLE, Tag.BUILD),
    (Tag.MUSCLE, Tag.NO_BODY),
    (Tag.MUSCLE, Tag.SOLID),
    (Tag.HEAD, Tag.FACE),
    (Tag.ON_ARMS, Tag.ARMS),
)
"""Pairs that he can have at once, but that would be told as two bodies. Only the second is told."""
_STRIKING_BY_TAG = {
    Tag.SOLID: 6,
    Tag.NO_BODY: 5,
    Tag.SIZE: 4,
    Tag.LEGS: 3,
    Tag.FACE: 2,
    Tag.HEAD: 1,
}


@frozen
class Sight:
    """One visible feature, of his body or of his gear."""

    phrase: str
    usual_phrase: str
    """The phrase in its rule's `looks`, which is the same for everyone."""
    holding: int
    """The id of the gift, attribute or trapping that it is."""
    gear: bool
    familiar: bool
    striking: int

    @property
    def is_bodily(self) -> bool:
        return not (self.gear or self.familiar)


def sights(character: ChaosCharacter) -> list[Sight]:
    """Returns all that can be seen of him, the most striking first."""
    state = character.state
    body = Body(state)
    shown = [
        holding
        for holding in state.holdings.values()
        if not (body.lost_to(holding) or body.hidden_by(holding))
    ]
    untold = _untold(shown)
    shown_parts: dict[int | None, list[Holding]] = {}
    for holding in shown:
        if holding.id not in untold:
            shown_parts.setdefault(holding.within, []).append(holding)

    def his_phrase(rule: Entry) -> str:
        return pick((rule.looks, *rule.other_looks), character.seed, rule.ref)

    found: dict[str, Sight] = {}
    for root in shown_parts.get(None, []):
        with_parts = [root, *shown_parts.get(root.id, ())]
        is_gear = root.kind is not Kind.POWER and any(map(_is_gear, with_parts))
        is_unused = body.blocked_by(root) or body.why_not_wielded(root)
        if is_unused or not (is_gear or _body_shows(state, root)):
            continue
        phrases = _phrases(root, shown_parts, his_phrase)
        usual_phrases = _phrases(root, shown_parts, lambda rule: rule.looks)
        for phrase, usual in zip(phrases, usual_phrases, strict=False):
            is_familiar = root.kind is Kind.FAMILIAR
            striking = _how_striking(with_parts)
            found[usual] = Sight(phrase, usual, root.id, is_gear, is_familiar, striking)

    # A phrase that another begins with adds nothing, as with the plainer of two like swords.
    distinct = [
        sight
        for usual, sight in found.items()
        if not any(other.startswith(f"{usual} ") for other in found)
    ]
    return sorted(distinct, key=lambda sight: -sight.striking)


def pick(phrases: Sequence[str], seed: int, purpose: str) -> str:
    """Returns one of the phrases, and always the same one for a seed and a purpose."""
    digest = blake2s(f"{seed} {purpose}".encode(), digest_size=4).digest()
    return phrases[int.from_bytes(digest, "big") % len(phrases)]


def _untold(shown: Sequence[Holding]) -> set[int]:
    """Returns the ids of the features that give way to the latest of another on the same part."""
    untold: set[int] = set()
    for tag, stronger_tag in _GIVES_WAY_TO:
        stronger = [holding for holding in shown if holding.tagged(stronger_tag)]
        if stronger:
            untold.update(
                holding.id
                for holding in shown
                if holding.tagged(tag) and holding is not stronger[-1]
            )
    return untold


def _phrases(
    holding: Holding,
    parts_by_parent: dict[int | None, list[Holding]],
    phrase_of: Callable[[Entry], str],
) -> Iterator[str]:
    """Yields the looks of a holding and its parts. A slot with nothing to fill it gives none."""
    phrase = phrase_of(holding.rule) if holding.rule and holding.rule.looks else ""
    parts = parts_by_parent.get(holding.id, [])
    if _SLOT in phrase:
        filling: list[str] = []
        for part in parts:
            if part.kind is Kind.DETAIL:
                filling += _phrases(part, parts_by_parent, phrase_of)
        phrase = phrase.replace(_SLOT, _filled_with(filling, parts)) if filling else ""
        parts = [part for part in parts if part.kind is not Kind.DETAIL]
    if phrase:
        yield phrase
    for part in parts:
        yield from _phrases(part, parts_by_parent, phrase_of)


def _filled_with(phrases: list[str], parts: Sequence[Holding]) -> str:
    """Returns the looks of some details as one phrase. A weapon's powers follow its form."""
    first, *others = dict.fromkeys(phrases)
    if others and parts[0].is_weapon:
        return f"{first}, {' and '.join(others)}"
    return listed([first, *others])


def _body_shows(state: ChampionState, holding: Holding) -> bool:
    """Returns whether a bodily feature can be seen, given his fate and any veil."""
    if state.fate is Fate.DEAD:
        return False
    if state.fate is Fate.SKELETON:
        return holding.rule is not None and holding.rule.home == table_ids.FATES
    return holding.kind is Kind.POWER or not state.tagged(Tag.VEIL)


def _is_gear(holding: Holding) -> bool:
    return holding.is_suit or holding.is_weapon or holding.kind in (Kind.TRAPPING, Kind.ITEM)


def _how_striking(holdings: Sequence[Holding]) -> int:
    """Returns how striking a holding is, given it and then its parts."""
    striking = _STRIKING_BY_KIND.get(holdings[0].kind, 0)
    is_his_race = holdings[0].rule is not None and holdings[0].rule.home == table_ids.RACES
    if is_his_race:
        return 0
    for holding in holdings:
        striking += sum(effect.points for effect in holding.lasting if isinstance(effect, Fear))
        striking += sum(more for tag, more in _STRIKING_BY_TAG.items() if holding.tagged(tag))
    return striking
