"""The `meanwhile` command, which moves the rivals on."""

from argparse import Namespace
from random import Random

from chaos_sheet.cli.output import print_json, print_lines, warn
from chaos_sheet.controllers.play.meanwhile import MeanwhileRun, Played
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.world.digest import EventDigest
from chaos_sheet.domain.games.champions.world.rivals import free_champions, leaders_in_the_fight
from chaos_sheet.engine.library import Library


def play_turns(campaign: Campaign, library: Library, arguments: Namespace) -> Played:
    """Plays the turns for every rival who is free to move. The caller saves the result."""
    fighting = leaders_in_the_fight(campaign)
    rivals = list(free_champions(campaign))
    for rival in rivals:
        if rival.id in fighting:
            warn(f"{rival.name} is in the fight, and so does not move.")
    if not rivals:
        warn("no champion is left to move, so only the date does.")
    ids = [rival.id for rival in rivals if rival.id not in fighting]
    # One seed, given turn after turn, would otherwise give the same dice each time.
    seed = None if arguments.seed is None else f"{arguments.seed} {campaign.day}"
    return MeanwhileRun(campaign, library, Random(seed), ids, arguments.turns).play(campaign)


def print_events(played: Played, as_json: bool) -> None:
    events = played.events.values()
    if as_json:
        print_json({"events": [_as_json(event) for event in events]})
    elif events:
        text = "\n\n".join(_as_text(played.campaign, event) for event in events)
        print_lines(text.splitlines())


def _as_json(event: EventDigest) -> dict[str, object]:
    return {
        "text": event.record.text,
        "who": event.who,
        "place": event.record.place,
        "day": event.record.day,
        "consequences": [str(consequence) for consequence in event.consequences],
        "rumour": event.rumour.text,
        "truth": event.rumour.truth,
    }


def _as_text(campaign: Campaign, event: EventDigest) -> str:
    lines = [f"{campaign.format_day(event.record.day)}: {event.record.place}", event.record.text]
    lines += [f"  {consequence}" for consequence in event.consequences]
    lines.append(f"{event.rumour_heading} {event.rumour.text}")
    return "\n".join(lines)
