"""Models as stat lines and facts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Beast
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.terms import Rank, Stat
from chaos_sheet.domain.sheets.blocks import Figure, Member, Rule, facts_of
from chaos_sheet.domain.words import times

LABELS = tuple(stat.value for stat in Stat)
_PRESENCE = Rule("Inspiring Presence", 'Friends within 12" may use his Ld while he is not fleeing.')
_MOST_TRACKS = 40


def groups(band: Band) -> list[tuple[Model, int]]:
    """Characters first. Followers who are alike share a line."""
    found: list[tuple[Model, int]] = []
    for model in (evolve(each, id=0) for each in band.ranked(Rank.FOLLOWER)):
        twin = next((n for n, (other, _) in enumerate(found) if other == model), len(found))
        found[twin : twin + 1] = [(model, found[twin][1] + 1 if twin < len(found) else 1)]
    return [*((model, 1) for model in band.characters), *found]


def counted(model: Model, count: int) -> str:
    if count == 1:
        return model.title
    return (
        f"{count} {model.unit.plural or f'{model.kind}s'}"
        if not model.name
        else f"{model.name} ×{count}"
    )


def station(model: Model) -> str:
    rank = "Summoned" if model.summoned else "Ally" if model.ally else model.rank.label
    return ", ".join([rank, *[model.kind] * bool(model.name)])


def figures(model: Model, true_wounds: bool, mount: bool = False) -> tuple[Figure, ...]:
    def figure(stat: Stat) -> Figure:
        rating = model.rating(stat, true_wounds, mount)
        lines = [f"{stat} {rating}", f"Profile: {rating.base or 'none'}"]
        lines += [f"{name}: {by:+d}" for name, by in rating.terms]
        lines += [f"Capped at {rating.most}"] * (rating.true > rating.most)
        return Figure(str(rating), "\n".join(lines), changed=bool(rating.terms))

    return tuple(map(figure, Stat))


def beasts_figures(beast: Beast) -> tuple[Figure, ...]:
    return tuple(Figure(str(beast.profile.get(stat, "–"))) for stat in Stat)


def saves(model: Model) -> tuple[Rule, ...]:
    return facts_of(
        ("Save", f"{model.save}+" if model.save else "none"),
        ("Ward", f"{model.ward}+" if model.ward else ""),
    )


def standing(model: Model) -> tuple[Rule, ...]:
    return (
        *saves(model),
        *facts_of(
            ("Hire", str(model.hire)),
            ("Value now", str(model.worth) * (model.worth != model.hire)),
            ("Victory points", str(model.victory_points)),
            ("Re-rolls", str(model.rerolls or "")),
            ("Wizard", f"level {model.level}" if model.level else ""),
            ("Damned", f"{model.damned} so far" if model.damned else ""),
            ("Games left", str(model.games_left or "")),
        ),
    )


def wounds(model: Model, true_wounds: bool, mount: bool = False) -> int:
    return model.rating(Stat.W, true_wounds, mount).value


def members(model: Model, count: int, true_wounds: bool) -> Iterator[Member]:
    advances = Counter(a.rule.name for a in model.advances if a.rule and a.stat)
    lines = (
        (Rule(station(model)), *standing(model)),
        facts_of(
            ("Kit", _names(kit(model))),
            ("Gifts", _names(gifts(model))),
            ("Rules", _names(special_rules(model))),
        ),
    )
    won = ", ".join(times(name, n) for name, n in advances.items())
    runs = min(count, _MOST_TRACKS)
    boxes = (wounds(model, true_wounds),) * runs
    yield Member(
        "",
        counted(model, count),
        figures(model, true_wounds),
        tuple(filter(None, lines)),
        won,
        boxes,
    )
    if beast := model.riding:
        # Only a gifted mount can be slain apart from its rider.
        boxes = (wounds(model, true_wounds, mount=True),) * (beast is model.mount)
        yield Member(
            "", f"on: {beast.name}", figures(model, true_wounds, mount=True), (), "", boxes
        )


def kit(model: Model) -> list[Rule]:
    return [Rule(each.name, each.text) for each in model.gear]


def gifts(model: Model) -> list[Rule]:
    return [Rule(each.title, each.rule.text) for each in model.gifts]


def special_rules(model: Model) -> list[Rule]:
    rules = [Rule(f"Daemon of {model.mark.name}")] if model.mark else []
    if mark := model.blessing:
        rules = [Rule(f"Mark of {mark.name}", mark.text)]
    rules += [_PRESENCE] * (model.rank is Rank.CHAMPION)
    held = Counter((each.name, each.text) for each in (*model.rules, *model.boons))
    return rules + [Rule(times(name, n), text) for (name, text), n in held.items()]


def sub_procedures(model: Model) -> list[Rule]:
    """What its unit's and its mount's own entries say."""
    told = (None if model.forsaken else model.unit, model.riding)
    return [Rule(each.name, each.text) for each in told if each and each.text]


def glossary(models: Sequence[Model]) -> tuple[Rule, ...]:
    every = (r for m in models for r in (*kit(m), *gifts(m), *special_rules(m), *sub_procedures(m)))
    once = {Rule(rule.name.partition(" ×")[0], rule.text) for rule in every if rule.text}
    return tuple(sorted(once, key=lambda rule: rule.line.casefold()))


def _names(rules: Iterable[Rule]) -> str:
    return ", ".join(rule.name for rule in rules)
