"""A character's own sections of a sheet. Each is None when he has nothing for it."""

from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.profile import Stat, write_number
from chaos_sheet.domain.champions.sheets import combat, lists, sums
from chaos_sheet.domain.champions.standing import Standing
from chaos_sheet.domain.champions.terms import Kind, Location, Tag
from chaos_sheet.domain.sheet import (
    Block,
    Figure,
    Grid,
    NameList,
    Paragraph,
    Rule,
    RuleList,
    Section,
    StatLine,
    TickBoxes,
    Track,
)

_HIT_LOCATIONS = {
    Location.HEAD: "01–15",
    Location.ARMS: "16–55",
    Location.BODY: "56–80",
    Location.LEGS: "81–00",
}
MOST_WOUND_TRACKS = 20


def profile(standing: Standing) -> Section:
    line = StatLine(sums.LABELS, sums.profile_figures(standing))
    return Section("profile", "", (line,), wide=True)


def boxes(standing: Standing) -> Section:
    wounds, count = standing.value(Stat.W), min(standing.count, MOST_WOUND_TRACKS)
    tracks = [Track("Wounds" if count == 1 else f"Wounds {n + 1}", wounds) for n in range(count)]
    if standing.magic_points:
        tracks.append(Track("Magic points", standing.magic_points))
    return Section("boxes", "", (TickBoxes(tuple(tracks)),), wide=True)


def attacks(standing: Standing) -> Section:
    count = standing.value(Stat.A)
    title = f"Attacks: {count} a round" if count else "Attacks: none"
    rows = tuple(strike.figures for strike in combat.strikes(standing))
    return Section("attacks", title, (Grid(("Attack", "Hit", "Damage", "Notes"), rows),))


def armour(standing: Standing) -> Section:
    totals = [combat.armour(standing, location) for location in Location]
    line = StatLine(
        tuple(location.title() for location in Location),
        tuple(Figure(str(max(0, total.total)), total.why or "No armour") for total in totals),
        tuple(_HIT_LOCATIONS[location] for location in Location),
    )
    shield = combat.shield_points(standing)
    note = (
        [Paragraph(f"Includes {shield} for a shield, which needs a free hand.")] if shield else []
    )
    return Section("armour", "Armour", (line, *note))


def listed(id: str, title: str, rules: tuple[Rule, ...]) -> Section | None:
    return Section(id, title, (RuleList(rules),)) if rules else None


def magic(character: Character) -> Section | None:
    standing = character.standing
    spells = lists.spells(standing)
    if not (spells or standing.magic_level or standing.magic_points):
        return None
    level = f"Level {standing.magic_level}" if standing.magic_level else "No magic level"
    words = [f"{level}; magic points and power level {standing.magic_points}."]
    if any("group" in spell.text for spell in spells):
        words.append("A group is all within 4 yards of one another.")
    words += [f"{standing.root(bar).name} bars casting." for bar in standing.tagged(Tag.NO_SPELLS)]
    if spells and character.god.abhors_magic and character.can_be_rewarded:
        words.append("Casting forfeits that battle's rewards.")
    return Section("magic", "Magic", (Paragraph(" ".join(words)), RuleList(spells)))


def skills(standing: Standing) -> Section | None:
    held = standing.of_kind(Kind.SKILL)
    spelt_out = [skill for skill in held if skill.tagged(Tag.COMBAT) or skill.rule is None]
    named = lists.rules(standing, (skill for skill in held if skill not in spelt_out))
    casting = (Rule(name, "Cannot be forgotten.") for name in lists.casting_skills(standing))
    return _section("skills", "Skills", lists.rules(standing, spelt_out), (*casting, *named))


def trappings(standing: Standing) -> Section | None:
    found = lists.trappings(standing)
    spelt_out = tuple(rule for rule in found if rule.text or rule.details)
    named = tuple(rule for rule in found if rule not in spelt_out)
    return _section("trappings", "Trappings", spelt_out, named, public=True)


def deeds(character: Character, most: int) -> Section | None:
    if not character.can_be_rewarded:
        return None
    god = character.god
    rows = [
        (Figure(deed.name + "*" * bool(deed.only_if)), Figure(write_number(deed.rewards)))
        for deed in god.deeds
    ]
    rows += [(Figure(taboo), Figure("forfeit")) for taboo in god.taboos]
    grid = Grid(("Deed", "Rewards"), tuple(rows))
    held = TickBoxes((Track("Half-reward held", 1, ticked=character.standing.held_part > 0),))
    conditions = dict.fromkeys(f"* {deed.only_if}." for deed in god.deeds if deed.only_if)
    cap = f"At most {most} a battle, counting each victim once. A forfeit loses that battle's."
    limit = Paragraph(" ".join([cap, *conditions]))
    return Section("deeds", f"Deeds for {god.name}", (grid, limit, held))


def notes(id: str, title: str, text: str, public: bool = False) -> Section | None:
    paragraphs = tuple(Paragraph(line) for line in text.splitlines() if line.strip())
    return Section(id, title, paragraphs, public=public) if paragraphs else None


def _section(
    id: str, title: str, spelt_out: tuple[Rule, ...], named: tuple[Rule, ...], public: bool = False
) -> Section | None:
    blocks: list[Block] = [RuleList(spelt_out)] if spelt_out else []
    blocks += [NameList(named)] if named else []
    return Section(id, title, tuple(blocks), public=public) if blocks else None
