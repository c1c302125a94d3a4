"""The campaign's chronicle: every step and entry in order, with search and filters."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Subject
from chaos_sheet.domain.game import StepSummary
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.words import searchable


@frozen
class ChronicleLine:
    """One line of the chronicle: a subject's step or, if it has a `record`, an entry."""

    seq: int
    day: int
    cause: int | None
    about: tuple[str, ...]
    who: str
    what: str
    record: ChronicleEntry | None = None

    @property
    def searched(self) -> str:
        """The text that a search looks through."""
        return searchable(f"{self.who} {self.what}")


class Chronicle:
    """Builds and searches the chronicle, caching by subject so that only changes cost time."""

    def __init__(self) -> None:
        # Both are by subject id, and hold the version of the subject that they were built from.
        self._line_cache: dict[str, tuple[Subject, list[ChronicleLine]]] = {}
        self._text_cache: dict[str, tuple[Subject, str]] = {}

    def lines(
        self,
        campaign: Campaign,
        words: str = "",
        subject: str | None = None,
        battle: int | None = None,
    ) -> list[ChronicleLine]:
        """Returns the matching lines, latest first. A subject's include its followers'."""
        lines = [_record_line(campaign, record) for record in campaign.records]
        for any_subject in campaign.subjects.values():
            lines += self._lines_of(any_subject)
        if battle is not None:
            lines = list(_with_consequences(battle, lines))
        if subject in campaign.subjects:
            family = {member.id for member in campaign.family(str(subject))}
            lines = [line for line in lines if family.intersection(line.about)]
        if wanted := searchable(words).split():
            lines = [line for line in lines if _has_all(line.searched, wanted)]
        return latest_first(lines)

    def since(self, campaign: Campaign, seq: int) -> list[ChronicleLine]:
        """Returns the lines of the steps after `seq`, earliest first."""
        lines: list[ChronicleLine] = []
        for subject in campaign.subjects.values():
            if subject.last_seq > seq:
                lines += (line for line in self._lines_of(subject) if line.seq > seq)
        return sorted(lines, key=lambda line: line.seq)

    def search(self, campaign: Campaign, words: str) -> Iterator[Subject | ChronicleLine | None]:
        """Yields every listed subject whose sheet has all the words, and then every such line.

        It also yields None at short intervals, so that a caller can pause a long search.
        """
        wanted = searchable(words).split()
        if wanted:
            for subject in campaign.all_under(None):
                yield subject if _has_all(self._searched_text(subject), wanted) else None
        records = [_record_line(campaign, record) for record in campaign.records]
        for lines in chain([records], map(self._lines_of, campaign.subjects.values())):
            yield from (line for line in lines if _has_all(line.searched, wanted))
            yield None

    def _searched_text(self, subject: Subject) -> str:
        cached_for, text = self._text_cache.get(subject.id, (None, ""))
        if cached_for is not subject:
            text = searchable("\n".join(game_of(subject).history.searched_lines(subject)))
            self._text_cache[subject.id] = (subject, text)
        return text

    def _lines_of(self, subject: Subject) -> list[ChronicleLine]:
        cached_for, lines = self._line_cache.get(subject.id, (None, []))
        if cached_for is not subject:
            summaries = game_of(subject).history.step_summaries(subject)
            lines = [_step_line(subject, summary) for summary in summaries]
            self._line_cache[subject.id] = (subject, lines)
        return lines


def latest_first(lines: Iterable[ChronicleLine]) -> list[ChronicleLine]:
    return sorted(lines, key=attrgetter("day", "seq"), reverse=True)


def mentions(subject: Subject, words: str) -> list[str]:
    """Returns the lines of a subject's sheet that have any of the words."""
    wanted = searchable(words).split()
    return [
        line
        for line in game_of(subject).history.searched_lines(subject)
        if any(word in searchable(line) for word in wanted)
    ]


def _step_line(subject: Subject, step: StepSummary) -> ChronicleLine:
    return ChronicleLine(step.seq, step.day, step.cause, (subject.id,), subject.name, step.text)


def _record_line(campaign: Campaign, record: ChronicleEntry) -> ChronicleLine:
    def names(ids: Iterable[str]) -> str:
        return ", ".join(campaign.subjects[id].name for id in ids if id in campaign.subjects)

    what = record.text
    if record.sides:
        sides = " against ".join(names(side.subjects) or side.name for side in record.sides)
        winners = [names(side.subjects) or side.name for side in record.sides if side.won]
        outcome = f"Won by {winners[0]}." if winners else "Nobody won."
        what = f"{record.title}: {sides}. {outcome} {record.text}".strip()
    return ChronicleLine(
        record.seq, record.day, None, record.about, names(record.about), what, record
    )


def _with_consequences(seq: int, lines: Iterable[ChronicleLine]) -> Iterator[ChronicleLine]:
    """Yields the line with this `seq`, and all that it caused, directly or not."""
    reached = {seq}
    for line in sorted(lines, key=lambda line: line.seq):
        if line.seq == seq or line.cause in reached:
            reached.add(line.seq)
            yield line


def _has_all(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)
