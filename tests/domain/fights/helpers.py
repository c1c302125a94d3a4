"""Making fighters and scripted fights for tests."""

from chaos_sheet.domain.wfrp.effects import Armour
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.fight.fighter import fighter_of
from chaos_sheet.domain.wfrp.operations import CharacterStep, Gain
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import CharacterState
from chaos_sheet.engine.tables import Entry
from tests.helpers import shipped

HUMAN = dict(zip(Stat, (4, 33, 25, 3, 3, 7, 30, 1, 29, 29, 29, 29, 29, 29), strict=True))


def fighter(name="Fighter", holds=("trappings/hand-weapon",), armour=0, effects=(), **profile):
    """A human, but for the figures given. `holds` are entries of the shipped catalogues."""
    ops = [Gain(1, None, Kind.POWER, "Own", lasting=(Armour(points=armour), *effects))]
    for ref in holds:
        ops.append(Gain(len(ops) + 1, shipped().entry(f"champions/{ref}", Entry)))
    step = CharacterStep(seq=1, occasion="Made", day=1, ops=tuple(ops))
    figures = HUMAN | {Stat(stat): value for stat, value in profile.items()}
    return fighter_of(name, CharacterState(figures, [step]))
