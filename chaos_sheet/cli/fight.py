"""The `fight` command, which estimates how a fight would go."""

from argparse import Namespace
from collections.abc import Sequence
from random import Random

from chaos_sheet.cli.output import print_json, print_lines
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.threat import Matchup, estimate_in_words
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.wfrp.fight.estimate import estimate
from chaos_sheet.domain.words import count
from chaos_sheet.errors import UserError


def print_estimate(campaign: Campaign, arguments: Namespace) -> None:
    named_side = [_find(campaign, "--side", name) for name in arguments.side]
    named_foes = [_find(campaign, "--against", name) for name in arguments.against]
    for character in named_side:
        if any(foe is character for foe in named_foes):
            raise UserError(f"{character.name} is on both sides.")
    side = _with_retinues(campaign, named_side, named_foes, arguments.alone)
    foes = _with_retinues(campaign, named_foes, named_side, arguments.alone)
    matchup = Matchup(side, foes)
    result = estimate(*matchup.fighters, arguments.runs, Random(arguments.seed).getrandbits(64))
    runs = result.runs
    if arguments.json:
        figures = {
            "wins": result.wins / runs,
            "losses": result.losses / runs,
            "draws": result.draws / runs,
            "fallen": result.fallen.mean(runs),
            "margin": result.margin,
            "rounds": result.rounds.mean(runs),
        }
        rounded = {name: round(figure, 5) for name, figure in figures.items()}
        words = {"uncounted": matchup.uncounted(), "dangers": matchup.dangers()}
        print_json({"runs": runs, **rounded, **words})
        return
    verdict = estimate_in_words(result, len(side), "The first side")
    lines = [f"{verdict} ({count(runs, 'fight')}.)", *matchup.dangers()]
    if uncounted := matchup.uncounted():
        lines.append(f"Not counted: {', '.join(uncounted)}.")
    print_lines(lines)


def _with_retinues(
    campaign: Campaign,
    named: Sequence[ChaosCharacter],
    opponents: Sequence[ChaosCharacter],
    alone: bool,
) -> list[ChaosCharacter]:
    """Returns the models of one side. A follower who is named on the other side fights there."""
    members = {character.id: character for character in named}
    opponent_ids = {opponent.id for opponent in opponents}
    if not alone:
        for leader in named:
            for follower in encounter.retinue_for_a_fight(campaign, leader.id):
                nearest_named = next(
                    owner.id
                    for owner in campaign.with_owners(follower.id)
                    if owner.id in opponent_ids or owner is leader
                )
                if nearest_named == leader.id:
                    members[follower.id] = follower
    return encounter.models_of(members.values())


def _find(campaign: Campaign, option: str, name: str) -> ChaosCharacter:
    """Returns the one character with this id, whole name or first name."""
    wanted = " ".join(name.casefold().split())
    everyone = [
        subject for subject in campaign.all_under(None) if isinstance(subject, ChaosCharacter)
    ]
    found = [character for character in everyone if wanted in _names_of(character)]
    if not found:
        found = [character for character in everyone if wanted == _first_name(character)]
    if not found:
        raise UserError(f'{option}: nobody in the campaign is called "{name}".')
    living = [character for character in found if encounter.can_fight(character)]
    if not living:
        raise UserError(f"{option}: {found[0].full_name} is dead.")
    if len(living) > 1:
        ids = listed([character.id for character in living[:6]])
        raise UserError(
            f'{option}: {len(living)} are called "{name}". Give an id instead, such as {ids}.'
        )
    return living[0]


def _names_of(character: ChaosCharacter) -> list[str]:
    """Returns his id, and each form of his whole name in lower case."""
    names = (character.full_name, character.name, titles.counted_name(character))
    return [character.id, *(name.casefold() for name in names)]


def _first_name(character: ChaosCharacter) -> str | None:
    words = character.name.casefold().split()
    return words[0] if words else None
