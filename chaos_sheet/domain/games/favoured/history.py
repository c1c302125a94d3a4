"""How a series' steps are told, in the chronicle and beside the tracker."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.games.favoured.series import ClashStep, Series
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep
from chaos_sheet.domain.history.snapshots import SnapshotHistory, SnapshotStep, SnapshotSubject


class SeriesHistory(SnapshotHistory):
    """Leaves out the rounds of a challenge, and marks deaths and fates as notable."""

    def sentences(
        self, setting: Setting, steps: Sequence[SubjectStep[SnapshotSubject, SnapshotStep]]
    ) -> Iterator[Sentence]:
        told = [item for item in steps if not _is_only_rounds(item.step)]
        fateful: set[int | None] = set()
        for series in {subject.id: subject for subject, _ in told}.values():
            assert isinstance(series, Series)
            for step in _fateful_steps(series):
                fateful.update((step.seq, step.cause))
        for sentence in super().sentences(setting, told):
            yield evolve(sentence, notable=True) if sentence.seq in fateful else sentence


def latest_lines(series: Series) -> list[str]:
    """Returns the notes of the latest step. For a search, that is with each round since."""
    latest = series.steps[-1]
    lines: list[str] = []
    for step in series.steps:
        if step is latest or (latest.cause is not None and latest.cause in (step.seq, step.cause)):
            lines += step.rounds
            if step.notes:
                lines.append(" ".join(step.notes))
    return lines


def _is_only_rounds(step: SnapshotStep) -> bool:
    return isinstance(step, ClashStep) and bool(step.rounds) and not step.notes


def _fateful_steps(series: Series) -> Iterator[ClashStep]:
    """Yields the steps in which a hero was slain or met a fate."""
    before = series.steps[0].clash
    for step in series.steps:
        if step.clash and before:
            pairs = zip(before.heroes, step.clash.heroes, strict=True)
            if any(new.slain > old.slain or new.fate not in (None, old.fate) for old, new in pairs):
                yield step
            before = step.clash
