"""The chronicle's sentences for warbands."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from chaos_sheet.domain.games.warbands.band import BandStep, Warband
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep, full_stop
from chaos_sheet.domain.history.snapshot_sentences import snapshot_sentences
from chaos_sheet.domain.phrases import listed

_Step = SubjectStep[Warband, BandStep]


def sentences(setting: Setting, steps: Sequence[_Step]) -> Iterator[Sentence]:
    """Yields a band's post-game in a few sentences, with its deaths and fates set apart."""
    if setting.record is None:
        yield from snapshot_sentences(setting, steps)
        return
    for (id, is_fateful), run in groupby(steps, _band_and_fatefulness):
        items = list(run)
        warband, first = items[0]
        if words := " ".join(filter(None, (_in_words(item.step) for item in items))):
            yield Sentence(f"{warband.name} — {words}", first.seq, (id,), notable=is_fateful)


def _band_and_fatefulness(item: _Step) -> tuple[str, bool]:
    return item.subject.id, item.step.seq in item.subject.fateful_steps


def _in_words(step: BandStep) -> str:
    if step.game:
        # The first note gives the result, which the battle's own entry has told.
        return " ".join(step.notes[1:])
    parts = [full_stop(note) for note in step.notes]
    gains = listed([entry.name for entry in step.gained])
    if gains and step.throws:
        # What was rolled comes first, and the notes tell what followed from it.
        parts.insert(0, full_stop(gains))
    elif gains:
        parts.append(f"He takes {gains}.")
    return f"{step.occasion}: {' '.join(parts)}" if parts else ""
