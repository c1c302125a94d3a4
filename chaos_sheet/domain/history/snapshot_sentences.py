"""The chronicle's sentences for the games whose steps already hold their own words."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from chaos_sheet.domain.campaign import ChronicleEntry
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep, full_stop

if TYPE_CHECKING:
    from chaos_sheet.domain.history.snapshots import SnapshotStep, SnapshotSubject

_EDITS = ("Updated", "By hand")
_ONLY_A_NUMBER = re.compile(r"(Turn|Game) \d+\.")


def snapshot_sentences(
    setting: Setting, steps: "Sequence[SubjectStep[SnapshotSubject, SnapshotStep]]"
) -> Iterator[Sentence]:
    """Yields, under a subject's name, each step together with those of its own that it caused."""
    runs: list[list[SubjectStep[SnapshotSubject, SnapshotStep]]] = []
    for item in steps:
        run = runs[-1] if runs else []
        is_consequence = any(earlier.step.seq == item.step.cause for earlier in run)
        is_more_of_the_same = bool(run) and run[0].step.occasion == item.step.occasion
        if (is_consequence or is_more_of_the_same) and run[0].subject is item.subject:
            run.append(item)
        else:
            runs.append([item])
    for run in runs:
        subject, first = run[0]
        parts = []
        previous_occasion = ""
        for _, step in run:
            parts.append(_in_words(step, setting.record, step.occasion == previous_occasion))
            previous_occasion = step.occasion
        if words := " ".join(filter(None, parts)):
            folded = first.occasion in _EDITS or _ONLY_A_NUMBER.fullmatch(words) is not None
            yield Sentence(f"{subject.name} — {words}", first.seq, (subject.id,), folded=folded)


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
