"""Who answers a procedure when no person does."""

from collections import deque
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from attrs import frozen

from chaos_sheet.engine.procedure import Answerer
from chaos_sheet.engine.requests import AnyRequest, RollDice, RollTable


@frozen
class Seeded:
    """Rolls every die and takes every obvious choice."""

    random: Random

    def __call__(self, request: AnyRequest) -> Any:
        return request.unattended(self.random)


class Script:
    """Gives prepared answers, by table id or by a request's purpose, then leaves it to another."""

    def __init__(self, answers: Mapping[str, Iterable[Any]], otherwise: Answerer) -> None:
        self._answers = {key: deque(values) for key, values in answers.items()}
        self._otherwise = otherwise

    @property
    def unused(self) -> dict[str, list[Any]]:
        return {key: list(values) for key, values in self._answers.items() if values}

    def __call__(self, request: AnyRequest) -> Any:
        key = (
            request.table.id if isinstance(request, RollTable) else getattr(request, "purpose", "")
        )
        prepared = self._answers.get(key)
        if not prepared:
            return self._otherwise(request)
        answer = prepared.popleft()
        if isinstance(answer, int) and isinstance(request, RollTable | RollDice):
            dice = request.table.dice if isinstance(request, RollTable) else request.dice
            return dice.read_total(str(answer))
        return answer
