"""The chronicle's sentences for the games whose steps already hold their own words."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from chaos_sheet.domain.campaign import ChronicleEntry, Subject
from chaos_sheet.domain.history.sentences import Sentence, Setting, full_stop

if TYPE_CHECKING:
    from chaos_sheet.domain.history.snapshots import SnapshotStep


def folded_details(
    setting: Setting, subject: Subject, steps: "Sequence[SnapshotStep]"
) -> Iterator[Sentence]:
    """Yields the steps' own words as one folded sentence, if folded sentences are wanted."""
    if not setting.unfolded:
        return
    parts = []
    previous_occasion = ""
    for step in steps:
        parts.append(_in_words(step, setting.record, step.occasion == previous_occasion))
        previous_occasion = step.occasion
    if words := " ".join(filter(None, parts)):
        yield Sentence(f"{subject.name} — {words}", steps[0].seq, (subject.id,), folded=True)


def deeds_in_words(deeds: Sequence[str]) -> str:
    """Returns "a, b and c". The semicolons of `listed` are too heavy for the short lists within."""
    *leading, last = deeds
    return f"{', '.join(leading)} and {last}" if leading else last


def _in_words(step: "SnapshotStep", battle: ChronicleEntry | None, is_repeat: bool) -> str:
    """Returns a step's occasion, gains and notes, without what has just been said."""
    words = " ".join(map(full_stop, (*(entry.name for entry in step.gained), *step.notes)))
    if battle is not None and step.cause == battle.seq:
        return words.removeprefix(battle.text).strip()
    if not words:
        return full_stop(step.occasion)
    if is_repeat:
        return words
    has_colon = ":" in step.occasion or ":" in words.partition(".")[0]
    return f"{step.occasion}{'.' if has_colon else ':'} {words}"
