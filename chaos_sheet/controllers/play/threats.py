"""Threat estimates, worked out in the worker process and kept until a fighter changes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from hashlib import sha256
from math import ceil

from attrs import define
from PySide6.QtCore import QObject, QTimer, Signal

from chaos_sheet.domain.games.champions.fights.threat import Matchup
from chaos_sheet.domain.wfrp.fight.estimate import Estimate, estimate
from chaos_sheet.domain.wfrp.fight.fighter import Fighter
from chaos_sheet.errors import UserError

_RUNS = 1_000
_MODELS_PLAYED = 30_000
"""A large fight is played fewer times, so that no more models than this are played in all."""
_BATCHES = 16
_MILLISECONDS_BETWEEN_CHECKS = 15
_MOST_KEPT = 200


@define
class Threat:
    """An estimate that grows more exact as batches of fights come back."""

    party: Sequence[Fighter]
    foes: Sequence[Fighter]
    estimate: Estimate | None = None
    """None until the first batch is in."""
    error: str = ""

    @property
    def runs_wanted(self) -> int:
        models = len(self.party) + len(self.foes)
        return min(_RUNS, _MODELS_PLAYED // models)

    @property
    def runs_done(self) -> int:
        return self.estimate.runs if self.estimate else 0

    @property
    def is_finished(self) -> bool:
        return bool(self.error) or self.runs_done >= self.runs_wanted


class Threats(QObject):
    """Works out the threats that were last asked for, and emits `changed` as they improve."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._kept: dict[bytes, Threat] = {}
        self._wanted: list[Threat] = []
        self._running: tuple[Threat, Future[Estimate]] | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(_MILLISECONDS_BETWEEN_CHECKS)
        self._timer.timeout.connect(self._collect)

    def ask(self, matchups: Sequence[Matchup]) -> list[Threat]:
        """Returns the threat for each matchup, and works on these in place of any others."""
        self._wanted = [self._threat_for(matchup) for matchup in matchups]
        self._start_next()
        return list(self._wanted)

    def resume(self, threats: Iterable[Threat]) -> None:
        """Works on these again, if those that were asked for since are all finished."""
        if self._running is None:
            self._wanted = list(threats)
            self._start_next()

    def _threat_for(self, matchup: Matchup) -> Threat:
        fighters = matchup.fighters
        # All the models of a unit share one fighter, which need be written out only once.
        sides = [Counter(side).items() for side in fighters]
        key = sha256(repr(sides).encode()).digest()
        threat = self._kept.pop(key, None)
        if threat is None or threat.error:
            threat = Threat(*fighters)
        self._kept[key] = threat
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return threat

    def _start_next(self) -> None:
        unfinished = [threat for threat in self._wanted if not threat.is_finished]
        if self._running is not None or not unfinished:
            return
        # On first use, as every sheet offers an estimate and `multiprocessing` is slow to load.
        from chaos_sheet.controllers.play import worker

        threat = min(unfinished, key=lambda threat: threat.runs_done)
        runs = min(ceil(threat.runs_wanted / _BATCHES), threat.runs_wanted - threat.runs_done)
        batch = partial(estimate, threat.party, threat.foes, runs, threat.runs_done)
        self._running = (threat, worker.submit(batch))
        self._timer.start()

    def _collect(self) -> None:
        from chaos_sheet.controllers.play import worker

        if self._running is None or not self._running[1].done():
            return
        threat, future = self._running
        self._running = None
        self._timer.stop()
        try:
            threat.estimate = (threat.estimate or Estimate()) + worker.result_of(future)
        except UserError as error:
            threat.error = str(error)
        self._start_next()
        self.changed.emit()
