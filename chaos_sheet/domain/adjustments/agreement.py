"""Keeping a row's words and its effects in agreement about its figures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from attrs import evolve, frozen

from chaos_sheet.domain.adjustments.plain_statements import plain_mentions, qualified_mentions
from chaos_sheet.domain.adjustments.vocabulary import (
    AdjustingEffect,
    Adjustment,
    AdjustmentVocabulary,
    Amount,
    Mention,
)
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.tables import Effect, Entry

E = TypeVar("E", bound=Entry)


@frozen
class Reconciled(Generic[E]):
    """An entry whose words and effects have been brought into agreement."""

    entry: E
    notes: tuple[str, ...] = ()
    """What was changed to make it agree, or could not be."""


@frozen
class _EffectAdjustment:
    """An adjustment that one of a row's effects makes."""

    effect: Effect
    kind: AdjustingEffect
    adjustment: Adjustment


class _Words:
    """The adjustments that a row's name and text mention."""

    def __init__(self, vocabulary: AdjustmentVocabulary, name: str, text: str) -> None:
        # A name that is only the start of the text would have the same change counted twice.
        self.name = "" if name.endswith("…") else f"{name}: "
        self.text = self.name + text
        self.mentions = vocabulary.mentions(self.text)
        self.mentioned = [mention.adjustment for mention in self.mentions]
        plain = plain_mentions(self.text, self.mentions, len(self.name)) if self.mentions else []
        self.stated = list(dict.fromkeys(mention.adjustment for mention in plain))
        """Those of `mentioned` that are unconditional changes to the holder, each once."""

    def unqualified(self, figure: str) -> list[Adjustment]:
        """Returns the changes to a figure that are under no condition that can be recognised."""
        qualified = qualified_mentions(self.text, self.mentions, len(self.name))
        return [
            mention.adjustment
            for mention in self.mentions
            if mention.adjustment.figure == figure and mention not in qualified
        ]

    def without_amounts(self) -> str:
        text = self.text
        for start, end in sorted({mention.amount_place for mention in self.mentions}, reverse=True):
            text = text[:start] + text[end:]
        return text


@lru_cache(maxsize=1 << 15)
def _stated_in(vocabulary: AdjustmentVocabulary, name: str, text: str) -> Sequence[Adjustment]:
    """Cached, as every row of a table is asked about again whenever one of them changes."""
    return _Words(vocabulary, name, text).stated


def suggested_effects(vocabulary: AdjustmentVocabulary, entry: Entry) -> list[Effect]:
    """Returns the plain changes in the row's words to figures that none of its effects adjusts."""
    adjusted = {change.figure for change in _adjustments_of(vocabulary, entry)}
    stated = _stated_in(vocabulary, entry.name, entry.text)
    return [vocabulary.effect_for(change) for change in stated if change.figure not in adjusted]


def disagreements(vocabulary: AdjustmentVocabulary, entry: Entry) -> Iterator[str]:
    """Yields a sentence for each figure that the words plainly state and the effects differ on."""
    from_effects = _adjustments_of(vocabulary, entry)
    if not from_effects:
        return
    for stated in _stated_in(vocabulary, entry.name, entry.text):
        actual = _for_figure(from_effects, stated.figure)
        if actual and not _agrees(stated, actual):
            yield f"its words say {stated}, but its effects give {' and '.join(map(str, actual))}."


def reconcile_edit(vocabulary: AdjustmentVocabulary, old: E, new: E) -> Reconciled[E]:
    """Makes whichever of a row's words and effects was left alone follow the one that changed."""
    if new.effects != old.effects:
        return _words_follow_effects(vocabulary, old, new)
    if (new.name, new.text) != (old.name, old.text):
        settled = effects_follow_words(vocabulary, old, new)
        lacking = _newly_lacking_effects(vocabulary, old, settled.entry)
        return Reconciled(settled.entry, (*settled.notes, *lacking))
    return Reconciled(new)


def _newly_lacking_effects(
    vocabulary: AdjustmentVocabulary, old: Entry, new: Entry
) -> Iterator[str]:
    already_lacking = suggested_effects(vocabulary, old)
    for effect in suggested_effects(vocabulary, new):
        if effect not in already_lacking:
            for _, change in vocabulary.adjustments_of(effect):
                yield f"No effect gives {change} yet. Add one under Effects, to count on sheets."


def effects_follow_words(vocabulary: AdjustmentVocabulary, old: Entry, new: E) -> Reconciled[E]:
    """Changes a row's effects to match its edited words. `new` still has the effects of `old`."""
    before = _Words(vocabulary, old.name, old.text)
    after = _Words(vocabulary, new.name, new.text)
    by_figure: dict[str, list[_EffectAdjustment]] = {}
    for source in _effect_adjustments(vocabulary, new):
        by_figure.setdefault(source.adjustment.figure, []).append(source)

    effects: list[Effect | None] = list(new.effects)
    notes = []
    for sources in by_figure.values():
        actual = [source.adjustment for source in sources]
        replaced = sources
        if len(sources) > 1:
            # Among several effects on one figure, those with a condition are left alone.
            replaced = [source for source in sources if not getattr(source.effect, "when", None)]
        is_outdated, wanted = _wanted_in_place_of(actual, before, after)
        if not (is_outdated and replaced):
            continue
        for source in replaced:
            index = new.effects.index(source.effect)
            # The first takes the whole of the new amount, and the rest are taken off.
            amount = wanted.amount if wanted and source is replaced[0] else None
            effects[index] = _with_amount(vocabulary, effects[index], source.kind, amount)
        previous = " and ".join(str(source.adjustment) for source in replaced)
        outcome = f"is now {wanted}" if wanted else "is taken off"
        notes.append(f"The effect {previous} {outcome}, to match the words.")
    if not notes:
        return Reconciled(new)
    settled = evolve(new, effects=tuple(filter(None, effects)))

    # "+3 S" reworded as "+3 T" moves the effect. Other new statements are only suggested.
    moved = [
        vocabulary.effect_for(change) for change in after.stated if change not in before.stated
    ]
    removed_count = len(new.effects) - len(settled.effects)
    is_one_for_one = len(moved) == 1 and removed_count == 1
    if is_one_for_one and moved == suggested_effects(vocabulary, settled):
        settled = evolve(settled, effects=(*settled.effects, *moved))
        _, adjustment = next(vocabulary.adjustments_of(moved[0]))
        notes.append(f"It now gives {adjustment}.")
    return Reconciled(settled, tuple(notes))


def _wanted_in_place_of(
    actual: Sequence[Adjustment], before: _Words, after: _Words
) -> tuple[bool, Adjustment | None]:
    """Returns whether the effects on one figure are out of date, and what should replace them."""
    figure = actual[0].figure
    if stated := _for_figure(after.stated, figure):
        still_agrees = any(_agrees(change, actual) for change in stated)
        return not still_agrees, stated[0]
    was_mentioned = any(_agrees(change, actual) for change in before.mentioned)
    is_mentioned = any(_agrees(change, actual) for change in after.mentioned)
    # Words with no figures at all, such as "Very swift", contradict nothing.
    if is_mentioned or not was_mentioned or not after.mentions:
        return False, None
    if before.without_amounts() == after.without_amounts():
        # Only the amounts were edited, so the old and new mentions pair up by position.
        for old_change, new_change in zip(before.mentioned, after.mentioned, strict=False):
            if _agrees(old_change, actual):
                return True, new_change
        return True, None
    return True, next(iter(after.unqualified(figure)), None)


def _words_follow_effects(vocabulary: AdjustmentVocabulary, old: E, new: E) -> Reconciled[E]:
    """Changes a row's words to match its edited effects."""
    old_changes = _adjustments_of(vocabulary, old)
    new_changes = _adjustments_of(vocabulary, new)
    removed = [change for change in old_changes if change not in new_changes]
    added = [change for change in new_changes if change not in old_changes]
    is_one_for_one = len(removed) == 1 and len(added) == 1
    words = _Words(vocabulary, new.name, new.text)
    replacements: dict[Adjustment, Adjustment] = {}
    notes = []
    for change in dict.fromkeys(words.mentioned):
        actual = _for_figure(new_changes, change.figure)
        was_in_force = _agrees(change, old_changes)
        should_have_effect = was_in_force or change in words.stated
        if _agrees(change, actual) or not should_have_effect:
            continue
        candidates = _for_figure(added, change.figure) or actual
        if candidates:
            replacements[change] = candidates[0]
        elif was_in_force and is_one_for_one:
            replacements[change] = added[0]
        elif was_in_force:
            notes.append(f"The words still say {change}, which no effect now gives.")
    for replacement in replacements.values():
        notes.append(f"The words now say {replacement}, to match the effect.")
    return Reconciled(_reworded(new, words, replacements), tuple(notes))


def _reworded(entry: E, words: _Words, replacements: dict[Adjustment, Adjustment]) -> E:
    """Returns the entry with these adjustments replaced in its name and text."""
    name = words.name
    text = entry.text
    text_start = len(words.name)
    # Last first, so that a replacement does not shift the places still to be replaced.
    for place in sorted({mention.place for mention in words.mentions}, reverse=True):
        group = [mention for mention in words.mentions if mention.place == place]
        if any(mention.adjustment in replacements for mention in group):
            (start, end), written = _rewritten(words.text, group, replacements)
            if start < text_start:
                name = name[:start] + written + name[end:]
            else:
                text = text[: start - text_start] + written + text[end - text_start :]
    return evolve(entry, name=name.removesuffix(": ") or entry.name, text=text)


def _rewritten(
    text: str, group: Sequence[Mention], replacements: dict[Adjustment, Adjustment]
) -> tuple[tuple[int, int], str]:
    """Returns the place to write over, and what to write. The GM's own wording stays if it can."""
    wanted = [replacements.get(mention.adjustment, mention.adjustment) for mention in group]
    first = group[0]
    if len(group) > 1 or wanted[0].figure != first.adjustment.figure:
        return first.place, ", ".join(map(str, wanted))
    written = wanted[0].signed_amount
    if text[first.amount_place[0]] in "+-−–":
        return first.amount_place, written
    # The words, such as "reduced by", hold the sign.
    if written[0] == first.adjustment.signed_amount[0]:
        return first.amount_place, written[1:]
    return first.place, str(wanted[0])


def _effect_adjustments(vocabulary: AdjustmentVocabulary, entry: Entry) -> list[_EffectAdjustment]:
    return [
        _EffectAdjustment(effect, kind, adjustment)
        for effect in entry.effects
        for kind, adjustment in vocabulary.adjustments_of(effect)
    ]


def _adjustments_of(vocabulary: AdjustmentVocabulary, entry: Entry) -> list[Adjustment]:
    """Returns the adjustments that a row's effects make."""
    return [source.adjustment for source in _effect_adjustments(vocabulary, entry)]


def _for_figure(changes: Sequence[Adjustment], figure: str) -> list[Adjustment]:
    return [change for change in changes if change.figure == figure]


def _agrees(stated: Adjustment, from_effects: Sequence[Adjustment]) -> bool:
    """Returns whether the words give one of the effects on that figure, or their sum."""
    amounts = [change.amount for change in _for_figure(from_effects, stated.figure)]
    numbers = [amount for amount in amounts if not isinstance(amount, Dice)]
    return stated.amount in amounts or (len(numbers) > 1 and stated.amount == sum(numbers))


def _with_amount(
    vocabulary: AdjustmentVocabulary,
    effect: Effect | None,
    kind: AdjustingEffect,
    amount: Amount | None,
) -> Effect | None:
    """Returns the effect with a new amount.

    With no amount it returns None, unless the effect does something else as well.
    """
    if effect is None:
        return None
    if isinstance(amount, Dice) and not isinstance(getattr(effect, kind.amount_key), Dice):
        # Not every kind of effect takes dice.
        suggested = vocabulary.effect_for(Adjustment(kind.figure, amount))
        if type(suggested) is not type(effect):
            return suggested
    changes: dict[str, Any] = {kind.amount_key: amount or 0}
    changed = evolve(effect, **changes)
    if amount is not None or (kind.has_other_effects and changed != kind.make(0)):
        return changed
    return None
