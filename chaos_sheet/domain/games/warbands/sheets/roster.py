"""The stat lines, facts and rules that describe models on a sheet."""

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
    """Returns the roster's lines as (model, count): characters, then groups of like followers."""
    followers = [evolve(model, id=0) for model in band.ranked(Rank.FOLLOWER)]
    distinct = []
    for follower in followers:
        if follower not in distinct:
            distinct.append(follower)
    character_lines = [(model, 1) for model in band.characters]
    follower_lines = [(model, followers.count(model)) for model in distinct]
    return character_lines + follower_lines


def counted(model: Model, count: int) -> str:
    """Returns the title of a group of like models, such as "3 Chaos Marauders"."""
    if count == 1:
        return model.title
    if model.name:
        return f"{model.name} ×{count}"
    plural = model.unit.plural or f"{model.kind}s"
    return f"{count} {plural}"


def role(model: Model) -> str:
    """Returns the model's place in the band, and its kind if its title does not give that."""
    if model.summoned:
        rank = "Summoned"
    elif model.ally:
        rank = "Ally"
    else:
        rank = model.rank.label
    return f"{rank}, {model.kind}" if model.name else rank


def figures(model: Model, true_wounds: bool, mount: bool = False) -> tuple[Figure, ...]:
    """Returns the stat line of the model or its mount, with how each figure was worked out."""

    def figure(stat: Stat) -> Figure:
        rating = model.rating(stat, true_wounds, mount)
        lines = [f"{stat} {rating}", f"Profile: {rating.base or 'none'}"]
        lines += [f"{name}: {amount:+d}" for name, amount in rating.terms]
        if rating.true > rating.most:
            lines.append(f"Capped at {rating.most}")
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
    """Returns the model's saves, points values and current state, as facts."""
    return (
        *saves(model),
        *facts_of(
            ("Hire", str(model.hire)),
            ("Value now", str(model.worth) if model.worth != model.hire else ""),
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
    """Yields the roster's row for a group of like models, and then one for their mount."""
    status = (Rule(role(model)), *standing(model))
    possessions = facts_of(
        ("Kit", _names(kit(model))),
        ("Gifts", _names(gifts(model))),
        ("Rules", _names(special_rules(model))),
    )
    lines = (status, possessions) if possessions else (status,)
    advances = Counter(
        advance.rule.name for advance in model.advances if advance.rule and advance.stat
    )
    small_print = ", ".join(times(name, repeats) for name, repeats in advances.items())
    boxes = (wounds(model, true_wounds),) * min(count, _MOST_TRACKS)
    yield Member("", counted(model, count), figures(model, true_wounds), lines, small_print, boxes)
    if beast := model.riding:
        # Only a gifted mount can be slain apart from its rider.
        boxes = (wounds(model, true_wounds, mount=True),) if beast is model.mount else ()
        mount_figures = figures(model, true_wounds, mount=True)
        yield Member("", f"on: {beast.name}", mount_figures, (), "", boxes)


def kit(model: Model) -> list[Rule]:
    return [Rule(gear.name, gear.text) for gear in model.gear]


def gifts(model: Model) -> list[Rule]:
    return [Rule(gift.title, gift.rule.text) for gift in model.gifts]


def special_rules(model: Model) -> list[Rule]:
    """Returns the rules that come from the model's mark, rank, unit and rewards."""
    rules = []
    if model.blessing:
        rules.append(Rule(f"Mark of {model.blessing.name}", model.blessing.text))
    elif model.mark:
        rules.append(Rule(f"Daemon of {model.mark.name}"))
    if model.rank is Rank.CHAMPION:
        rules.append(_PRESENCE)
    counts = Counter((rule.name, rule.text) for rule in (*model.rules, *model.boons))
    for (name, text), count in counts.items():
        rules.append(Rule(times(name, count), text))
    return rules


def unit_notes(model: Model) -> list[Rule]:
    """Returns the text of the model's unit entry and of its mount's, where they have any."""
    entries: list[Beast] = []
    if not model.forsaken:
        entries.append(model.unit)
    if model.riding:
        entries.append(model.riding)
    return [Rule(entry.name, entry.text) for entry in entries if entry.text]


def glossary(models: Sequence[Model]) -> tuple[Rule, ...]:
    """Returns each piece of kit, gift and rule of the models once, in alphabetical order."""
    distinct = set()
    for model in models:
        for rule in (*kit(model), *gifts(model), *special_rules(model), *unit_notes(model)):
            if rule.text:
                name_without_count = rule.name.partition(" ×")[0]
                distinct.add(Rule(name_without_count, rule.text))
    return tuple(sorted(distinct, key=lambda rule: rule.line.casefold()))


def _names(rules: Iterable[Rule]) -> str:
    return ", ".join(rule.name for rule in rules)
