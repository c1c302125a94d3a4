"""Answerers that run a procedure without a person."""

from collections import deque
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from attrs import frozen

from chaos_sheet.engine.procedure import Answerer
from chaos_sheet.engine.requests import AnyRequest, RollDice, RollTable


@frozen
class Seeded:
    """An answerer that rolls every die and takes every default choice."""

    random: Random

    def __call__(self, request: AnyRequest) -> Any:
        return request.unattended(self.random)


class Script:
    """An answerer with prepared answers, keyed by table id or by a request's purpose.

    A request with no prepared answer left is passed to `otherwise`.
    """

    def __init__(self, answers: Mapping[str, Iterable[Any]], otherwise: Answerer) -> None:
        self._answers = {key: deque(values) for key, values in answers.items()}
        self._otherwise = otherwise

    @property
    def unused(self) -> dict[str, list[Any]]:
        return {key: list(values) for key, values in self._answers.items() if values}

    def __call__(self, request: AnyRequest) -> Any:
        if isinstance(request, RollTable):
            key = request.table.id
        else:
            key = getattr(request, "purpose", "")
        prepared = self._answers.get(key)
        if not prepared:
            return self._otherwise(request)
        answer = prepared.popleft()
        if isinstance(answer, int) and isinstance(request, RollTable | RollDice):
            dice = request.table.dice if isinstance(request, RollTable) else request.dice
            return dice.read_total(str(answer))
        return answer
