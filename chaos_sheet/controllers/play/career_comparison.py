"""Simulations of careers that are run one after another, to be compared."""

from collections.abc import Sequence
from random import Random

from attrs import frozen

from chaos_sheet.controllers.play.simulation import Simulation
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.career_odds import Careers
from chaos_sheet.engine.library import Library


@frozen
class Series:
    """One god on one set of tables."""

    name: str
    library: Library
    god: str


class CareerComparison:
    """Simulates `count` careers for each series. Call `advance` until it is over, or `stop`.

    They take turns, as one simulation already uses the processors that there are.
    """

    def __init__(
        self, series: Sequence[Series], campaign: Campaign, count: int, random: Random
    ) -> None:
        self.series = series
        self.results: list[Careers] = []
        self._campaign = campaign
        self._count = count
        self._random = random
        self._simulation = self._start_next()

    @property
    def is_over(self) -> bool:
        return len(self.results) == len(self.series)

    @property
    def current(self) -> Series:
        """Returns the series that is being simulated."""
        return self.series[len(self.results)]

    @property
    def progress(self) -> float:
        """Returns the fraction that is done, from 0 to 1."""
        return min(1, (len(self.results) + self._simulation.progress) / len(self.series))

    def advance(self) -> None:
        """Takes a finished simulation's result, and starts the next. Raises what stopped one."""
        if self._simulation.is_over:
            with self._simulation:
                self.results.append(self._simulation.result())
            if not self.is_over:
                self._simulation = self._start_next()

    def stop(self) -> None:
        self._simulation.stop()

    def _start_next(self) -> Simulation:
        series = self.current
        return Simulation(series.library, self._campaign, series.god, self._count, self._random)
