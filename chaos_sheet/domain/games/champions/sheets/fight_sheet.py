"""The page from which a fight is run, and the charts of criticals."""

from collections import Counter
from collections.abc import Iterator, Sequence

from chaos_sheet.domain import words
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.sheets import retinue, titles, topics
from chaos_sheet.domain.games.champions.sheets.sections import MOST_WOUND_TRACKS
from chaos_sheet.domain.sheets.blocks import (
    Block,
    Figure,
    Grid,
    Member,
    Paragraph,
    Roster,
    Rule,
    RuleList,
    Section,
    Sheet,
    TickBoxes,
    Track,
    facts_of,
)
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.domain.wfrp import sums, table_ids
from chaos_sheet.domain.wfrp.armour import armour_in_brief
from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.domain.wfrp.fight import charts
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import PARTY
from chaos_sheet.engine.library import Library

_ROUNDS = 12
_REMINDERS = (
    "To hit: D100 at or under Hit; +10 charging, +10 winning.",
    "Swap its digits: {places}.",
    "Damage: less T and armour; after a 6, test WS for another D6. Damage past 0 W is a critical.",
)


def combatants(campaign: Campaign, ids: Sequence[str]) -> Counter[str]:
    """Returns, by id, how many are in the campaign's fight, or else in these warbands and party."""
    counts = encounter.numbers_in(encounter.fight_of(campaign))
    if not counts:
        for character in _with_retinues_and_party(campaign, ids):
            counts[character.id] = character.state.count
    return counts


def fight_sheet(campaign: Campaign, ids: Sequence[str]) -> Sheet | None:
    """Returns the sheet of the campaign's fight, or else of these warbands against the party."""
    counts = combatants(campaign, ids)
    if not counts:
        return None
    characters = [campaign.get(subject_id, ChaosCharacter) for subject_id in counts]
    party = {
        character.id
        for character in encounter.side_of(campaign, PARTY) or encounter.party(campaign)
    }
    initiatives = {}
    members = []
    for character in characters:
        model = Model.fresh(character.fighter, 0, 0)
        initiatives[character.id] = model.initiative
        members.append(_member(character, model, counts[character.id], character.id in party))
    members.sort(key=lambda member: -initiatives[member.id])
    characters.sort(key=lambda character: -initiatives[character.id])
    points = [
        Track(f"{character.name}'s MP", character.state.magic_points)
        for character in characters
        if character.fighter.spells and character.state.magic_points
    ]
    places = ", ".join(
        f"{_d100(place.span.low)}–{_d100(place.span.high)} {place.name}" for place in charts.PLACES
    )
    blocks: tuple[Block, ...] = (
        TickBoxes((Track("Round", _ROUNDS), *points)),
        Roster(sums.LABELS, tuple(members)),
        *(Paragraph(reminder.format(places=places)) for reminder in _REMINDERS),
    )
    subtitle = (
        f"{words.count(counts.total(), 'combatant')}, in order of Initiative with their weapons"
    )
    return Sheet(
        "The fight",
        subtitle,
        None,
        sigil_for("The fight"),
        (),
        (Section("fight", "", blocks, wide=True),),
    )


def critical_charts(library: Library) -> Iterator[Section]:
    """Yields the detailed chart, the sudden-death chart, and the effects for each location."""
    values = [f"+{value}" for value in range(1, charts.HIGHEST_CRITICAL + 1)]
    rows = [
        (
            Figure(f"{_d100(10 * index + 1)}–{_d100(10 * index + 10)}"),
            *(Figure(_effect(number)) for number in row),
        )
        for index, row in enumerate(charts.DETAILED_CHART)
    ]
    key = Paragraph("Across is the damage past 0 W. A star: the victim must flee if able.")
    yield Section(
        "criticals",
        "For characters",
        (Grid(("D100", *values), tuple(rows)), key),
        topic=topics.CRITICALS,
    )
    kills = (
        Figure("Kills on"),
        *(Figure(f"{_d100(roll)}+") for roll in charts.LOWEST_ROLL_THAT_KILLS),
    )
    yield Section(
        "sudden-death", "Sudden death", (Grid(("D100", *values), (kills,)),), topic=topics.CRITICALS
    )
    for location in Location:
        catalogue = library.find(f"{table_ids.CRITICALS}-{location}")
        if catalogue is not None:
            rules = (
                Rule(entry.name, entry.text, roll=entry.id.removeprefix("effect-"))
                for entry in catalogue.entries
            )
            yield Section(
                catalogue.id, location.title(), (RuleList(tuple(rules)),), topic=topics.CRITICALS
            )


def _with_retinues_and_party(campaign: Campaign, ids: Sequence[str]) -> Iterator[ChaosCharacter]:
    for subject_id in ids:
        character = campaign.get(subject_id, ChaosCharacter)
        if encounter.can_fight(character):
            yield character
            yield from encounter.retinue_for_a_fight(campaign, subject_id)
    yield from encounter.party(campaign)


def _member(character: ChaosCharacter, model: Model, count: int, is_of_party: bool) -> Member:
    state = character.state
    kind = titles.kind_of(character, count) if state.count > 1 else ""
    is_named_by_kind = character.name.startswith(
        character.creature.plural or character.creature.name
    )
    name = kind if kind and is_named_by_kind else character.name
    facts = facts_of(
        ("Unit", "" if name == kind else kind),
        ("Armour", armour_in_brief(state)),
        ("Attacks", retinue.attacks_line(state)),
    )
    return Member(
        character.id,
        f"{model.initiative}  {name}{' (party)' if is_of_party else ''}",
        sums.profile_figures(state),
        tuple(line for line in (facts, retinue.rules_line(character)) if line),
        "",
        (model.wounds,) * min(count, MOST_WOUND_TRACKS),
    )


def _effect(number: int) -> str:
    return f"{number}*" if number in charts.EFFECTS_THAT_ROUT else str(number)


def _d100(total: int | None) -> str:
    return f"{(total or 0) % 100:02d}"
