"""The stat lines, facts and rules that describe models on a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.effects import Add, Save, Ward
from chaos_sheet.domain.games.warbands.entries import Beast, Wargear
from chaos_sheet.domain.games.warbands.enums import Place, Rank, Stat, Troop
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets.repeats import without_repeats
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.sheets.blocks import Figure, Member, Rule, facts_of
from chaos_sheet.domain.words import plural_of, tally, times
from chaos_sheet.engine.tables import Entry

LABELS = tuple(stat.value for stat in Stat)
COLUMNS = (*LABELS, "Save", "Ward")
_PRESENCE = Rule("Inspiring Presence", 'Friends within 12" may use his Ld while he is not fleeing.')
_MOST_TRACKS = 40


def groups(band: Band) -> list[tuple[Model, int]]:
    """Returns the roster's lines as (model, count): characters, then groups of like followers."""
    return [(group[0], len(group)) for group in band.groups]


def counted(model: Model, count: int) -> str:
    """Returns the title of a group of like models, such as "3 Chaos Marauders"."""
    if count == 1:
        return model.title
    if model.name:
        return f"{model.name} ×{count}"
    if model.unit.plural and model.kind == model.unit.name:
        return f"{count} {model.unit.plural}"
    return f"{count} {plural_of(model.kind)}"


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


def save_figures(model: Model) -> tuple[Figure, Figure]:
    """Returns the model's armour save, with what makes it up, and its ward save."""
    lines = [f"{name}: {bonus:+d}" for name, bonus in model.armour(in_melee=True)]
    return Figure(_roll(model.save), "\n".join(lines)), Figure(_roll(model.ward))


def saves(model: Model) -> tuple[Rule, ...]:
    return (
        *facts_of(("Save", f"{model.save}+" if model.save else "none")),
        *_shooting_save(model),
        *facts_of(("Ward", f"{model.ward}+" if model.ward else "")),
    )


def standing(model: Model) -> tuple[Rule, ...]:
    """Returns the model's points values and current state, as facts."""
    return facts_of(
        ("Hire", str(model.hire)),
        ("Value now", str(model.worth) if model.worth != model.hire else ""),
        ("Victory points", str(model.victory_points)),
        ("Re-rolls", str(model.rerolls or "")),
        ("Wizard", f"level {model.level}" if model.level else ""),
        ("Damned", f"{model.damned} so far" if model.damned else ""),
        ("Games left", str(model.games_left or "")),
    )


def wounds(model: Model, true_wounds: bool, mount: bool = False) -> int:
    return model.rating(Stat.W, true_wounds, mount).value


def members(
    model: Model, count: int, true_wounds: bool, status: Sequence[Rule] = ()
) -> Iterator[Member]:
    """Yields the roster's row for a group of like models, and then one for their mount.

    `status` replaces the model's rank and points.
    """
    status = status or (Rule(role(model)), *standing(model))
    kit_names = {gear.name for gear in model.gear}
    possessions = facts_of(
        ("Kit", _names(kit(model))),
        ("Gifts", _names(gifts(model))),
        ("Rules", _names(rule for rule in special_rules(model) if rule.name not in kit_names)),
        ("Cannot also use", ", ".join(weapon.name for weapon in model.unused_weapons)),
    )
    lines = tuple(filter(None, ((*status, *_shooting_save(model)), possessions)))
    boxes = (wounds(model, true_wounds),) * min(count, _MOST_TRACKS)
    own_figures = (*figures(model, true_wounds), *save_figures(model))
    yield Member("", counted(model, count), own_figures, lines, _advances(model), boxes)
    if beast := model.riding:
        # Only a gifted mount can be slain apart from its rider.
        boxes = (wounds(model, true_wounds, mount=True),) if beast is model.mount else ()
        mount_figures = (*figures(model, true_wounds, mount=True), Figure(""), Figure(""))
        name = f"{carried(model)}: {beast.name}"
        yield Member("", name, mount_figures, (), _advances(model, mount=True), boxes)


def carried(model: Model) -> str:
    """Returns the word that joins a model to its mount."""
    if model.unit.troop is Troop.CHARIOT and not model.mount:
        return "drawn by"
    return "in" if model.riding and model.riding.troop is Troop.CHARIOT else "on"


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
    entries = (*model.rules, *model.boons)
    counts = Counter((rule.name, rule.text) for rule in entries)
    # A second Iron Skin is a better save, but a second Stupidity is nothing.
    cumulative = {rule.name for rule in entries if rule.effects}
    for (name, text), count in counts.items():
        rules.append(Rule(times(name, count) if name in cumulative else name, text))
    return rules


def unit_notes(model: Model) -> list[Rule]:
    """Returns the text of the model's unit entry and of its mount's, where they have any."""
    notes = []
    if not model.forsaken:
        notes.append(Rule(model.unit.name, model.unit.text))
    if beast := model.riding:
        # A chariot may also be hired as a unit of the same name.
        name = f"{beast.name}, as a mount" if beast.troop is Troop.CHARIOT else beast.name
        notes.append(Rule(name, beast.text))
    return [note for note in notes if note.text]


def glossary(models: Sequence[Model]) -> tuple[Rule, ...]:
    """Returns each piece of kit, gift and rule of the models once, in alphabetical order."""
    rules = []
    for model in models:
        rules += _explained(model, (*kit(model), *gifts(model), *special_rules(model)))
        rules += unit_notes(model)
    shortened = without_repeats(
        Rule(_without_count(rule.name), rule.text) for rule in rules if rule.text
    )
    return tuple(sorted(shortened.values(), key=lambda rule: rule.line.casefold()))


def rules_by_heading(model: Model) -> dict[str, list[Rule]]:
    """Returns the whole text of one model's kit, gifts and rules, with nothing explained twice."""
    lists = {
        "Kit": _explained(model, kit(model)),
        "Gifts": _explained(model, gifts(model)),
        "Rules": _explained(model, special_rules(model)) + unit_notes(model),
    }
    shortened = without_repeats(rule for rules in lists.values() for rule in rules if rule.text)
    return {
        heading: [shortened.get(rule, rule) for rule in rules]
        for heading, rules in lists.items()
        if rules
    }


def _explained(model: Model, rules: Iterable[Rule]) -> list[Rule]:
    """Returns some of the model's rules, each saying which figures have its bonus in them."""
    entries: dict[str, Entry] = {entry.name: entry for entry in (*model.rules, *model.boons)}
    entries |= {gear.name: gear for gear in model.gear}
    entries |= {gift.title: gift.rule for gift in model.gifts}
    if model.blessing:
        entries[f"Mark of {model.blessing.name}"] = model.blessing
    marked = []
    for rule in rules:
        entry = entries.get(_without_count(rule.name))
        columns = _columns_changed_by(entry) if entry and rule.text else []
        if columns:
            is_shield = isinstance(entry, Wargear) and entry.slot is Place.SHIELD
            proviso = ", unless a weapon takes both hands" if is_shield else ""
            rule = evolve(rule, text=f"{rule.text} (Counted in {listed(columns)}{proviso}.)")
        marked.append(rule)
    return marked


def _columns_changed_by(entry: Entry) -> list[str]:
    columns = []
    for effect in entry.effects:
        if isinstance(effect, Add):
            columns.append(effect.stat.value)
        elif isinstance(effect, Save):
            columns.append("Save")
        elif isinstance(effect, Ward):
            columns.append("Ward")
    return columns


def _advances(model: Model, mount: bool = False) -> str:
    """Returns the rewards that are in the profile of the model or its mount, in a line."""
    gains = tally(
        f"{advance.rule.name} ({advance.amount:+d} {advance.stat})"
        for advance in model.advances
        if advance.rule and advance.stat and advance.mount is mount
    )
    return f"Counted above: {gains}." if gains else ""


def _shooting_save(model: Model) -> tuple[Rule, ...]:
    """Returns the fact that a shield helps only against shooting, if that is so."""
    if model.save_against_shooting == model.save:
        return ()
    return facts_of(("Save against shooting", _roll(model.save_against_shooting)))


def _roll(needed: int | None) -> str:
    return f"{needed}+" if needed else "–"


def _without_count(name: str) -> str:
    return name.partition(" ×")[0]


def _names(rules: Iterable[Rule]) -> str:
    return ", ".join(rule.name for rule in rules)
