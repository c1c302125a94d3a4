"""The fields that a step has in every game's history."""

from typing import Any

from attrs import field, frozen

from chaos_sheet.engine.procedure import Throw


def _comes_earlier(step: Any, _field: object, cause: int | None) -> None:
    if cause is not None and cause >= step.seq:
        raise ValueError(f"its cause, {cause}, should come before its own seq, {step.seq}")


@frozen(kw_only=True)
class StepHeader:
    """One thing that happened to a subject. Each game adds fields for what it changed."""

    seq: int
    """Its place among all the steps of the campaign."""
    occasion: str = ""
    """Its title."""
    day: int = 1
    cause: int | None = field(default=None, validator=_comes_earlier)
    """The `seq` of the step or the battle that led to this one."""
    notes: tuple[str, ...] = ()
    throws: tuple[Throw, ...] = ()
