"""Who fights whom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from chaos_sheet.domain.wfrp.fight.model import Model

MOST_ON_ONE = 4


def foes_of(model: Model, models: Sequence[Model]) -> list[Model]:
    """Returns those on the other side who are still in the fight."""
    return [foe for foe in models if foe.side != model.side and not foe.is_down]


def least_attacked(
    foes: Sequence[Model], targets: Mapping[Model, Model], random: Random, may_crowd: bool = False
) -> Model | None:
    """Returns one of the least-attacked foes. If each has four, None unless he `may_crowd`."""
    attackers = Counter(foe for model, foe in targets.items() if not model.is_down)
    fewest = min((attackers[foe] for foe in foes), default=MOST_ON_ONE)
    if not foes or (fewest >= MOST_ON_ONE and not may_crowd):
        return None
    return random.choice([foe for foe in foes if attackers[foe] == fewest])


def engaged_with(model: Model, targets: Mapping[Model, Model]) -> list[Model]:
    """Returns his target, and then all who are attacking him."""
    engaged = [targets[model]] if model in targets else []
    for foe, target in targets.items():
        if target is model and foe not in engaged:
            engaged.append(foe)
    return [foe for foe in engaged if not foe.is_down]
