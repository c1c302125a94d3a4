"""A character's own sections of a sheet. Each is None when he has nothing for it."""

from attrs import evolve

from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.sheets import lists, topics
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.sheets.blocks import (
    Block,
    Figure,
    Grid,
    NameList,
    Note,
    Paragraph,
    Rule,
    RuleList,
    Section,
    StatLine,
    TickBoxes,
    Track,
)
from chaos_sheet.domain.wfrp import attack_table, sums
from chaos_sheet.domain.wfrp.armour import armour_by_location, shield_points
from chaos_sheet.domain.wfrp.attacks import strikes
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import MagicPoints, Points
from chaos_sheet.domain.wfrp.enums import Kind, Location, Tag
from chaos_sheet.domain.wfrp.profile import Stat, format_number
from chaos_sheet.domain.wfrp.table_ids import MANY_ARMED
from chaos_sheet.domain.words import count

HIT_LOCATIONS = {
    Location.HEAD: "01–15",
    Location.ARMS: "16–55",
    Location.BODY: "56–80",
    Location.LEGS: "81–00",
}
MOST_WOUND_TRACKS = 40
_ROOM_IN_A_COLUMN = 56
"""The most letters in an attack's name and notes that read well in half a page's width."""


def profile(state: ChampionState) -> Section:
    line = StatLine(sums.LABELS, sums.profile_figures(state))
    return Section("profile", "", (line,), wide=True)


def boxes(state: ChampionState) -> Section:
    """Returns tick boxes for each creature's Wounds, and for any points that he spends."""
    runs = min(state.count, MOST_WOUND_TRACKS)
    tracks = [Track("Wounds", state.value(Stat.W), runs=runs)]
    if state.magic_points:
        tracks.append(Track("Magic points", state.magic_points))
    for _, points in state.lasting(Points):
        tracks.append(Track(points.name, points.amount.constant))
    return Section("boxes", "", (TickBoxes(tuple(tracks)),), wide=True, topic=topics.BOXES)


def attacks(state: ChampionState) -> Section:
    count = state.value(Stat.A)
    title = f"Attacks: {count} a round" if count else "Attacks: none"
    rows = attack_table.attack_rows(state)
    blocks: list[Block] = [Grid(attack_table.COLUMNS, tuple(row.figures for row in rows))]
    if remarks := f"{attack_table.usual_round(rows)} {attack_table.lost_blows(rows)}".strip():
        blocks.append(Paragraph(remarks))
    has_long_notes = any(len(row.notes) + len(row.strike.name) > _ROOM_IN_A_COLUMN for row in rows)
    return Section("attacks", title, tuple(blocks), wide=has_long_notes)


def armour(state: ChampionState) -> Section:
    totals = armour_by_location(state).values()
    line = StatLine(
        tuple(location.title() for location in Location),
        tuple(Figure(str(max(0, total.total)), total.why or "No armour") for total in totals),
        tuple(HIT_LOCATIONS[location] for location in Location),
    )
    blocks: list[Block] = [line]
    if shield := shield_points(state):
        two_handed = [
            strike.name for strike in strikes(state) if strike.is_melee and strike.attack.two_handed
        ]
        if two_handed and not state.held[MANY_ARMED]:
            blocks.append(
                Paragraph(f"{shield} less with {listed(two_handed)}, for want of the shield.")
            )
    return Section("armour", "Armour", tuple(blocks))


def rule_list(id: str, title: str, rules: tuple[Rule, ...], topic: str = "") -> Section | None:
    return Section(id, title, (RuleList(rules),), topic=topic) if rules else None


def magic(character: ChaosCharacter) -> Section | None:
    state = character.state
    spells = lists.spells(state)
    if not (spells or state.magic_level or state.magic_points):
        return None
    if (spells or state.magic_level) and (cause := Body(state).why_no_spells()):
        names = NameList(tuple(evolve(spell, text="") for spell in spells))
        unusable = Paragraph(f"Can cast nothing, because of {cause}.")
        return Section("magic", "Magic", (unusable, names) if spells else (unusable,))
    sentences = [_magic_points(state)]
    if any("group" in spell.text for spell in spells):
        sentences.append("A group is all within 4 yards of one another.")
    if spells and character.god.abhors_magic and character.can_be_rewarded:
        sentences.append("Casting forfeits that battle's rewards.")
    return Section("magic", "Magic", (Paragraph(" ".join(sentences)), RuleList(spells)))


def _magic_points(state: ChampionState) -> str:
    """Returns a sentence with his level of magic and his points."""
    points = count(state.magic_points, "magic point")
    lent = sums.Sum.by_source(
        state,
        (
            (holding, effect.amount.constant)
            for holding, effect in state.lasting(MagicPoints)
            if holding.kind not in (Kind.MAGIC_LEVEL, Kind.PETTY_MAGIC)
        ),
    )
    # Points that were typed in with a stat block have no source to name.
    sources = [(name, amount) for name, amount in lent.terms if name != "Magic points"]
    if not (state.magic_level or state.of_kind(Kind.PETTY_MAGIC)):
        if not lent.terms:
            return "No magic points."
        return (
            f"{points}, from {listed([name for name, _ in sources])}." if sources else f"{points}."
        )
    level = f"Level {state.magic_level}" if state.magic_level else "Petty magic only"
    shares = [f"{amount} from {name}" for name, amount in sources]
    if shares and state.magic_points:
        return f"{level}, with {points}, which include {listed(shares)}."
    return f"{level}, with {points}."


def skills(state: ChampionState) -> Section | None:
    """Returns his skills. Only combat skills and the GM's own are spelt out.

    Casting is left to the Magic section.
    """
    held = state.of_kind(Kind.SKILL)
    spelt_out = [skill for skill in held if skill.tagged(Tag.COMBAT) or skill.rule is None]
    named = lists.rules(state, (skill for skill in held if skill not in spelt_out))
    return _section("skills", topics.SKILLS, lists.rules(state, spelt_out), named)


def trappings(state: ChampionState) -> Section | None:
    """Returns his trappings. Those that are in the figures, or unused, go on paper by name."""
    body = Body(state)
    spelt_out = []
    named = []
    for rule in lists.trappings(state):
        trapping = state.holdings[rule.keys[0]]
        is_in_figures = trapping.lasting and not trapping.has_own_text
        if cause := body.blocked_by(trapping):
            named.append(evolve(rule, name=f"{rule.name} (unused)", text=f"Because of {cause}."))
        elif is_in_figures or not (rule.text or rule.details):
            named.append(rule)
        else:
            spelt_out.append(rule)
    return _section("trappings", topics.TRAPPINGS, tuple(spelt_out), tuple(named))


def trappings_in_use(state: ChampionState) -> Section | None:
    """Returns his trappings for a card. Weapons and armour are in the figures, and so left out."""
    body = Body(state)
    kept = [
        trapping
        for trapping in state.of_kind(Kind.TRAPPING)
        if not (trapping.lasting or body.blocked_by(trapping))
    ]
    return rule_list("trappings", topics.TRAPPINGS, lists.rules(state, kept), topics.TRAPPINGS)


def deeds(character: ChaosCharacter, most_rewards: int) -> Section | None:
    if not character.can_be_rewarded:
        return None
    god = character.god
    grid = Grid(("Deed", "Rewards"), deed_rows(god))
    held = TickBoxes((Track("Half-reward held", 1, ticked=character.state.partial_reward > 0),))
    blocks = grid, deed_limits(god, most_rewards), held
    return Section("deeds", f"Deeds for {god.name}", blocks, topic=topics.DEEDS)


def deed_rows(god: God) -> tuple[tuple[Figure, ...], ...]:
    """Returns a row for each deed and taboo. A star marks a deed that has a condition."""
    rows = []
    for deed in god.deeds:
        name = f"{deed.name}*" if deed.only_if else deed.name
        rows.append((Figure(name), Figure(format_number(deed.rewards))))
    for taboo in god.taboos:
        rows.append((Figure(taboo), Figure("forfeit")))
    return tuple(rows)


def deed_limits(god: God, most_rewards: int) -> Paragraph:
    """Returns the footnote to the deeds: the limit for one battle, and the starred conditions."""
    conditions = dict.fromkeys(f"* {deed.only_if}." for deed in god.deeds if deed.only_if)
    cap = (
        f"At most {most_rewards} a battle, counting each victim once. "
        "A forfeit loses that battle's."
    )
    return Paragraph(" ".join([cap, *conditions]))


def notes(id: str, title: str, text: str, topic: str, wide: bool = False) -> Section | None:
    """Returns a section of text, unless it is blank. Only the GM's notes are read as Markdown."""
    if not text.strip():
        return None
    if topic in (topics.KNOWN, topics.SECRET):
        return Section(id, title, (Note(text),), wide, topic)
    paragraphs = tuple(Paragraph(line) for line in text.splitlines() if line.strip())
    return Section(id, title, paragraphs, wide, topic)


def _section(
    id: str, topic: str, spelt_out: tuple[Rule, ...], named: tuple[Rule, ...]
) -> Section | None:
    """Returns a section with some rules in full and the rest by name alone."""
    blocks: list[Block] = []
    if spelt_out:
        blocks.append(RuleList(spelt_out))
    if named:
        blocks.append(NameList(named))
    return Section(id, topic, tuple(blocks), topic=topic) if blocks else None
