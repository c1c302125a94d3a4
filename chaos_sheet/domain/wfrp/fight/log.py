"""What happens in a fight, in words."""

from chaos_sheet.domain.wfrp.fight.context import Report
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import Felling
from chaos_sheet.domain.wfrp.profile import Stat

ROUND = "Round "
"""The start of the line that heads each round."""


class Fellings(Report):
    """A report that keeps only who felled whom."""

    def __init__(self) -> None:
        self.fellings: list[Felling] = []

    def felled(self, victim: Model, by: Model | None) -> None:
        if by is not None:
            self.fellings.append(Felling(victim.number, by.number, self.is_casting))


class Log(Fellings):
    """A report that writes a line for each blow, with all that comes of it."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line_is_open = False

    def new_line(self) -> None:
        self._line_is_open = False

    def write(self, sentence: str) -> None:
        if self._line_is_open:
            self.lines[-1] += f" {sentence}"
        else:
            self.lines.append(sentence)
        self._line_is_open = True

    def began_round(self, number: int) -> None:
        self.lines.append(f"{ROUND}{number}")
        self.new_line()

    def rolled_to_hit(
        self,
        attacker: Model,
        weapon: str,
        target: Model,
        roll: int | None,
        chance: int,
        why: str = "",
    ) -> None:
        self.new_line()
        blow = f"{attacker.name} at {target.name}, {weapon}:"
        if roll is None:
            self.write(f"{blow} hits.")
            return
        needed = f"{chance} ({why})" if why else chance
        self.write(f"{blow} {roll:02d} against {needed}, {'hits' if roll <= chance else 'misses'}.")

    def tested(self, model: Model, reason: str, stat: Stat, roll: int, chance: int) -> None:
        outcome = "passes" if roll <= chance else "fails"
        purpose = f" for {reason}" if reason != stat else ""
        self.write(f"{model.name} tests {stat}{purpose}: {roll:02d} against {chance}, {outcome}.")

    def dealt(self, place: str, terms: tuple[tuple[str, int], ...], total: int) -> None:
        (first_name, first), *others = terms
        parts = [f"{first} ({first_name})"]
        parts += [
            f"{'+' if value > 0 else '−'} {abs(value)} ({name})" for name, value in others if value
        ]
        self.write(f"{place.capitalize()}: {' '.join(parts)} = {total}.")

    def happened(self, model: Model, words: str, *values: object) -> None:
        self.write(f"{model.name} {words.format(*values)}.")
