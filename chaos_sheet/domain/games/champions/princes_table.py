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
from chaos_sheet.domain.games.champions.enums import Fate, Named
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Tag
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row, Source, Table

_DICE = parse_dice("D1000")
_PATRONS_SHARE = Fraction(3, 5)
_LONGEST_CHAIN = 50
_RUIN = RunProcedure(name=Named.BECOME_SPAWN)


def table_id(prince: str) -> str:
    return f"champions/gifts-{prince}"


def reigning(campaign: Campaign, sponsor: str | None) -> ChaosCharacter | None:
    """The sponsor, if he is still there and still a Prince."""
    prince = campaign.subjects.get(sponsor or "")
    if isinstance(prince, ChaosCharacter) and prince.state.fate is Fate.DAEMON_PRINCE:
        return prince
    return None


def gifts_table(
    library: Library, campaign: Campaign, god: God, sponsor: str | None, depth: int = 0
) -> Table | None:
    prince = reigning(campaign, sponsor)
    if prince is not None and depth < _LONGEST_CHAIN:
        return princes_table(library, campaign, prince, depth + 1)
    return library.table(god.gifts) if god.gifts else None


def princes_table(
    library: Library, campaign: Campaign, prince: ChaosCharacter, depth: int = 0
) -> Table:
    """Three fifths from the table that he served under, and two fifths in his own likeness."""
    patrons = gifts_table(library, campaign, prince.god, prince.state.sponsor, depth)
    source = patrons or library.table(table_ids.REWARDS)
    inherited = [row for row in source.entries if patrons or Tag.BINDING not in row.tags]
    own = list(_likenesses(prince))
    share = _PATRONS_SHARE if own and inherited else Fraction(bool(inherited))
    whole = sum(map(source.chance, inherited)) or 1
    chances = [share * source.chance(row) / whole for row in inherited]
    chances += [(1 - share) / len(own) for _ in own]
    return Table(
        id=table_id(prince.id),
        name=f"Gifts of {prince.name}",
        text=f"Three fifths {source.name}, and two fifths in the likeness of {prince.name}.",
        source=Source.HOUSE,
        dice=_DICE,
        entries=list(_spread([*inherited, *own], chances)),
    )


def _likenesses(prince: ChaosCharacter) -> Iterator[Row]:
    features = {each.name: each for each in prince.state.of_kind(Kind.ATTRIBUTE, *GIFTS)}
    for feature in features.values():
        rule = feature.rule
        if not (feature.is_a(table_ids.EYE_FAVOUR) or (rule and _RUIN in rule.effects)):
            # A gift keeps its own identity, so that a repeat of it is known for one.
            same = rule if rule and feature.kind in GIFTS and not isinstance(rule, Row) else None
            yield Row(
                home=same.home if same else table_ids.LIKENESSES,
                id=same.id if same else f"{prince.id}-{feature.id}",
                name=feature.name,
                text=feature.text,
                looks=rule.looks if rule else "",
                source=Source.HOUSE,
                gives=str(Kind.GIFT if feature.kind is Kind.ATTRIBUTE else feature.kind),
                tags=rule.tags if rule else (),
                effects=rule.effects if rule else (),
                roll=Span(1, 1),
            )


def _spread(rows: Sequence[Row], chances: Sequence[Fraction]) -> Iterator[Row]:
    low = 1
    for row, reached in zip(rows, accumulate(chances), strict=True):
        high = round(reached * _DICE.high)
        if high >= low:
            yield evolve(row, roll=Span(low, high))
            low = high + 1
