"""Rules for fear, terror, frenzy and stupidity in a fight."""

from collections.abc import Iterable

from chaos_sheet.domain.wfrp.enums import Incapacity, Moment
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.model import Condition, Model
from chaos_sheet.domain.wfrp.fight.triggers import trigger
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.profile import Stat

AFRAID = Injury(name="Afraid", leaves=Incapacity.NO_ATTACKS)
TERRIFIED = Injury(name="Terrified", leaves=Incapacity.HELPLESS)
STUPIDITY = "stupidity"
"""It is among a model's `tested` until he turns to another foe."""
_WANDERING = Injury(name="Wandering off", leaves=Incapacity.NO_ACTION)
_DROOLING = Injury(name="Drooling", leaves=Incapacity.NO_ACTION)
_MUDDLED = Injury(name="Muddled", halves=(Stat.A,))
_STUPIDITY_BY_DIE = (_WANDERING, _WANDERING, _DROOLING, _DROOLING, _MUDDLED, _MUDDLED)


def must_test_fear(model: Model, cause: Model) -> bool:
    """Returns whether he has yet to master the fear or terror that another causes.

    Nobody fears what is no worse than himself. That is a house rule.
    """
    test = cause.fear
    own = model.fear
    if test is None or cause.is_down or not model.has_psychology:
        return False
    if own is not None and (own.is_terror or not test.is_terror):
        return False
    return test.name not in model.tested


def most_dreaded_by(model: Model, others: Iterable[Model]) -> Model | None:
    """Returns the foe whose test is the hardest of those that he has yet to pass."""
    tests = [
        (foe.fear.hardness, foe)
        for foe in others
        if foe.side != model.side and foe.fear and must_test_fear(model, foe)
    ]
    return max(tests, key=lambda test: test[0])[1] if tests else None


def roll_fear(model: Model, cause: Model, context: Context) -> None:
    """Rolls his test. Fear is tested each turn until he passes, and terror only once."""
    test = cause.fear
    assert test is not None
    reason = f"{'terror' if test.is_terror else 'fear'} of {cause.name}"
    passed = context.passes(model, Stat.CL, reason, test.modifier)
    if passed or test.is_terror:
        model.tested.add(test.name)
    if passed:
        model.remove(AFRAID.name)
    elif test.is_terror:
        model.add(Condition(TERRIFIED, text=test.text, cause=cause.number))
        context.report.happened(model, "lies helpless with terror, and gains D6 insanity points")
    else:
        model.add(Condition(AFRAID, rounds=1))
        context.report.happened(model, "is afraid, and cannot attack this turn")


def may_go_berserk(model: Model) -> bool:
    return model.fighter.may_frenzy and not model.is_berserk


def roll_frenzy(model: Model, context: Context) -> None:
    """Rolls the test of one who is hurt or sees blood. If he fails he is frenzied to the end."""
    if not context.passes(model, Stat.CL, "frenzy"):
        model.is_frenzied = True
        context.report.happened(model, "goes berserk")
        trigger(model, Moment.GOES_BERSERK, (), context)


def must_test_stupidity(model: Model) -> bool:
    return STUPIDITY not in model.tested and model.is_stupid


def roll_stupidity(model: Model, context: Context) -> None:
    model.tested.add(STUPIDITY)
    if context.passes(model, Stat.INT, "stupidity"):
        return
    effect = _STUPIDITY_BY_DIE[context.dice.die(6, "stupidity") - 1]
    model.add(Condition(effect, rounds=1))
    context.report.happened(model, "is {} this turn", effect.name.lower())


def end_terror_of_the_fallen(models: list[Model]) -> None:
    """Takes off the conditions whose cause is out of the fight."""
    for model in models:
        if any(condition.cause is not None for condition in model.conditions):
            standing = {other.number for other in models if not other.is_down}
            model.set_conditions(
                tuple(
                    condition
                    for condition in model.conditions
                    if condition.cause is None or condition.cause in standing
                )
            )
