"""All that has happened, in order, and finding things in it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Subject
from chaos_sheet.domain.game import StepSummary
from chaos_sheet.domain.games.registry import game_of


@frozen
class ChronicleLine:
    seq: int
    day: int
    cause: int | None
    about: tuple[str, ...]
    who: str
    what: str
    record: ChronicleEntry | None = None

    @property
    def searched(self) -> str:
        return f"{self.who} {self.what}".casefold()


class Chronicle:
    """Remembers what it has read of each subject, so that a change costs only what changed."""

    def __init__(self) -> None:
        self._told: dict[str, tuple[Subject, list[ChronicleLine]]] = {}
        self._worded: dict[str, tuple[Subject, str]] = {}

    def lines(
        self,
        campaign: Campaign,
        words: str = "",
        subject: str | None = None,
        battle: int | None = None,
    ) -> list[ChronicleLine]:
        """Latest first. A subject's lines include those of his followers."""
        lines = [_record_line(campaign, record) for record in campaign.records]
        lines += (line for each in campaign.subjects.values() for line in self._lines_of(each))
        if battle is not None:
            lines = list(_flowing_from(battle, lines))
        if subject in campaign.subjects:
            family = {each.id for each in campaign.family(str(subject))}
            lines = [line for line in lines if family.intersection(line.about)]
        if wanted := words.casefold().split():
            lines = [line for line in lines if _has_all(line.searched, wanted)]
        return latest_first(lines)

    def since(self, campaign: Campaign, seq: int) -> list[ChronicleLine]:
        """The steps after that one, earliest first."""
        changed = (each for each in campaign.subjects.values() if each.last_seq > seq)
        lines = (line for each in changed for line in self._lines_of(each) if line.seq > seq)
        return sorted(lines, key=lambda line: line.seq)

    def search(self, campaign: Campaign, words: str) -> Iterator[Subject | ChronicleLine | None]:
        """Everyone in the tree whose sheet has all the words, and then every such line.

        It yields None between them, so that a caller can stop for breath.
        """
        wanted = words.casefold().split()
        for subject in campaign.all_under(None) if wanted else ():
            known = self._worded.get(subject.id)
            if known is None or known[0] is not subject:
                text = "\n".join(game_of(subject).history.searched_lines(subject)).casefold()
                known = self._worded[subject.id] = subject, text
            yield subject if _has_all(known[1], wanted) else None
        records = [_record_line(campaign, record) for record in campaign.records]
        for lines in chain([records], map(self._lines_of, campaign.subjects.values())):
            yield from (line for line in lines if _has_all(line.searched, wanted))
            yield None

    def _lines_of(self, subject: Subject) -> list[ChronicleLine]:
        known = self._told.get(subject.id)
        if known is None or known[0] is not subject:
            lines = [
                _step_line(subject, each)
                for each in game_of(subject).history.step_summaries(subject)
            ]
            known = self._told[subject.id] = subject, lines
        return known[1]


def latest_first(lines: Iterable[ChronicleLine]) -> list[ChronicleLine]:
    return sorted(lines, key=attrgetter("day", "seq"), reverse=True)


def mentions(subject: Subject, words: str) -> list[str]:
    """The lines of its sheet that have any of the words."""
    wanted = words.casefold().split()
    return [
        line
        for line in game_of(subject).history.searched_lines(subject)
        if any(w in line.casefold() for w in wanted)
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
        end = f"Won by {winners[0]}." if winners else "Nobody won."
        what = f"{record.title}: {sides}. {end} {record.text}".strip()
    return ChronicleLine(
        record.seq, record.day, None, record.about, names(record.about), what, record
    )


def _flowing_from(seq: int, lines: Iterable[ChronicleLine]) -> Iterator[ChronicleLine]:
    reached = {seq}
    for line in sorted(lines, key=lambda line: line.seq):
        if line.seq == seq or line.cause in reached:
            reached.add(line.seq)
            yield line


def _has_all(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)
