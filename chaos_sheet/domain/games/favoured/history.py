"""How a series' steps are told, in the chronicle and beside the tracker."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.favoured.series import ClashStep, Series
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep
from chaos_sheet.domain.history.snapshots import SnapshotHistory, SnapshotStep, SnapshotSubject

_Told = SubjectStep[SnapshotSubject, SnapshotStep]


class SeriesHistory(SnapshotHistory):
    """Lists a challenge's rounds, but not in the chronicle, where deaths and fates are notable."""

    def items(self, campaign: Campaign, id: str) -> list[HistoryItem]:
        steps = campaign.get(id, Series).steps
        return [
            evolve(item, notes=(*step.rounds, *item.notes))
            for item, step in zip(super().items(campaign, id), steps, strict=True)
        ]

    def sentences(self, setting: Setting, steps: Sequence[_Told]) -> Iterator[Sentence]:
        told = [_as_part_of_its_search(item) for item in steps if not _is_only_rounds(item.step)]
        fateful: set[int | None] = set()
        for series in {subject.id: subject for subject, _ in told}.values():
            assert isinstance(series, Series)
            for step in _fateful_steps(series):
                fateful.update((step.seq, step.cause))
        for sentence in super().sentences(setting, told):
            yield evolve(sentence, notable=True) if sentence.seq in fateful else sentence


def latest_lines(series: Series) -> list[str]:
    """Returns the latest step's last round, if it has any, and its notes."""
    latest = series.steps[-1]
    lines = [*latest.rounds[-1:], " ".join(latest.notes)]
    return [line for line in lines if line]


def _as_part_of_its_search(item: _Told) -> _Told:
    """Gives a fight the occasion of the search that led to it, so that it is not announced."""
    subject, step = item
    if step.cause is not None:
        for search in subject.steps:
            if search.seq == step.cause:
                return SubjectStep(subject, evolve(step, occasion=search.occasion))
    return item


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
