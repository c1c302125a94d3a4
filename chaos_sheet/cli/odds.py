"""The `odds` command, which simulates the careers of a god's champions."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random
from typing import Any

from chaos_sheet.cli.output import print_json
from chaos_sheet.controllers.play.simulation import Simulation
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.career_odds import Careers
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.exchange.sheet_export.stat_block import columns


def print_odds(arguments: Namespace, library: Library) -> None:
    with Simulation(
        library, Campaign(), arguments.god, arguments.careers, Random(arguments.seed)
    ) as simulation:
        careers = simulation.result()
    if arguments.json:
        print_json(_as_json(arguments.god, careers))
    else:
        print("\n".join(_as_lines(careers)))


def _as_json(god: str, careers: Careers) -> dict[str, Any]:
    return {
        "god": god,
        "careers": careers.count,
        "fates": {fate: share.value for fate, share in careers.fates.items()},
        "margins": {fate: share.margin for fate, share in careers.fates.items()},
        "rewards": {
            "mean": careers.mean_length.value,
            "margin": careers.mean_length.margin,
            "median": careers.length_at(0.5),
            "careers_of_each_length": careers.lengths,
        },
        "growth": [
            {
                "rewards": point.rewards,
                "living": point.living,
                "profile": {stat: mean.value for stat, mean in point.profile.items()},
                "margins": {stat: mean.margin for stat, mean in point.profile.items()},
            }
            for point in careers.growth
        ],
    }


def _as_lines(careers: Careers) -> Iterator[str]:
    yield f"{careers.count:,} careers. Margins hold 19 times in 20.\n"
    fate_rows = [
        (fate, f"{share.value:6.1%} ± {share.margin:.1%}") for fate, share in careers.fates.items()
    ]
    yield from columns(fate_rows)

    length = careers.mean_length
    yield f"\nRewards after the opening pair: {length.value:.1f} ± {length.margin:.1f} on average."
    yield f"Half end by {careers.length_at(0.5)}, and 19 in 20 by {careers.length_at(0.95)}.\n"

    yield "Mean profile of those still champions:"
    growth_rows: list[tuple[str, ...]] = [("Rewards", "Living", *Stat)]
    for point in careers.growth:
        means = [f"{mean.value:.1f}" for mean in point.profile.values()]
        growth_rows.append((str(point.rewards), str(point.living), *means))
    yield from columns(growth_rows, right=True)
