"""The table of gifts that a champion rolls on: his god's, or one made for his sponsor."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.effects import RunProcedure
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate, ProcedureName
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Tag
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row, Source, Table

_DICE = parse_dice("D1000")
_PATRONS_SHARE = Fraction(3, 5)
_LONGEST_CHAIN = 50
_BECOME_SPAWN = RunProcedure(name=ProcedureName.BECOME_SPAWN)


def table_id(prince: str) -> str:
    """Returns the id of the table of gifts of the Daemon Prince with this id."""
    return table_ids.GIFTS_PREFIX + prince


def reigning_sponsor(campaign: Campaign, sponsor: str | None) -> ChaosCharacter | None:
    """Returns the sponsor, if he is still in the campaign and still a Daemon Prince."""
    prince = campaign.subjects.get(sponsor or "")
    if isinstance(prince, ChaosCharacter) and prince.state.fate is Fate.DAEMON_PRINCE:
        return prince
    return None


def gifts_table(
    library: Library, campaign: Campaign, god: God, sponsor: str | None, depth: int = 0
) -> Table | None:
    """Returns the reigning sponsor's table of gifts, or else the god's, if he has one.

    `depth` counts the sponsors followed so far, so that a loop of them ends.
    """
    prince = reigning_sponsor(campaign, sponsor)
    if prince is not None and depth < _LONGEST_CHAIN:
        return princes_table(library, campaign, prince, depth + 1)
    return library.table(god.gifts) if god.gifts else None


def princes_table(
    library: Library, campaign: Campaign, prince: ChaosCharacter, depth: int = 0
) -> Table:
    """Returns a Daemon Prince's table of gifts.

    Three fifths come from the table that he served under, and two fifths are in his own likeness.
    """
    source = gifts_table(library, campaign, prince.god, prince.state.sponsor, depth)
    if source:
        inherited = list(source.entries)
    else:
        source = library.table(table_ids.REWARDS)
        inherited = [row for row in source.entries if Tag.BINDING not in row.tags]
    own = list(_likenesses(prince))
    if not inherited:
        inherited_share = Fraction(0)
    elif not own:
        inherited_share = Fraction(1)
    else:
        inherited_share = _PATRONS_SHARE
    total_chance = sum(source.chance(row) for row in inherited) or 1
    chances = [inherited_share * source.chance(row) / total_chance for row in inherited]
    chances += [(1 - inherited_share) / len(own) for _ in own]
    return Table(
        id=table_id(prince.id),
        name=f"Gifts of {prince.name}",
        text=f"Three fifths {source.name}, and two fifths in the likeness of {prince.name}.",
        source=Source.HOUSE,
        dice=_DICE,
        entries=list(_assign_rolls([*inherited, *own], chances)),
    )


def _likenesses(prince: ChaosCharacter) -> Iterator[Row]:
    """Yields a row for each gift and attribute that the Prince can pass on."""
    features = {feature.name: feature for feature in prince.state.of_kind(Kind.ATTRIBUTE, *GIFTS)}
    for feature in features.values():
        makes_spawn = feature.rule is not None and _BECOME_SPAWN in feature.rule.effects
        if not makes_spawn and not feature.is_a(table_ids.EYE_FAVOUR):
            yield _likeness(prince, feature)


def _likeness(prince: ChaosCharacter, feature: Holding) -> Row:
    rule = feature.rule
    if rule and feature.kind in GIFTS and not isinstance(rule, Row):
        # A gift keeps its own ref, so that a repeat of it is recognised.
        home = rule.home
        row_id = rule.id
    else:
        home = table_ids.LIKENESSES
        row_id = f"{prince.id}-{feature.id}"
    return Row(
        home=home,
        id=row_id,
        name=feature.name,
        text=feature.text,
        looks=rule.looks if rule else "",
        source=Source.HOUSE,
        gives=str(Kind.GIFT if feature.kind is Kind.ATTRIBUTE else feature.kind),
        tags=rule.tags if rule else (),
        effects=rule.effects if rule else (),
        roll=Span(1, 1),
    )


def _assign_rolls(rows: Sequence[Row], chances: Sequence[Fraction]) -> Iterator[Row]:
    """Yields the rows with rolls to match their chances, but for any too rare to get a roll."""
    low = 1
    for row, cumulative_chance in zip(rows, accumulate(chances), strict=True):
        high = round(cumulative_chance * _DICE.high)
        if high >= low:
            yield evolve(row, roll=Span(low, high))
            low = high + 1
