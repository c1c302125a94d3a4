"""`roll`, `show` and `print`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from io import TextIOWrapper
from pathlib import Path
from random import Random

from chaos_sheet.cli.odds import print_odds
from chaos_sheet.cli.tables import run_table_command
from chaos_sheet.controllers.output_files import check_is_pdf_or_free
from chaos_sheet.controllers.packs.installed import InstalledPacks, open_library
from chaos_sheet.controllers.play.unattended import run_unattended, run_until_goal_met
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import (
    ALIVE,
    ANY_FATE,
    USUAL_REWARDS,
    NewChampion,
)
from chaos_sheet.domain.games.champions.rules.creation import Origin
from chaos_sheet.domain.games.registry import GAMES, MAIN_GAME, game_of
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.table_check import problems
from chaos_sheet.engine.answerers import Script, Seeded
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.library import Library, PackMissing, PackOff
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.backups import Reason
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.paths import own_packs_folder


def run_command(arguments: Namespace) -> int:
    try:
        return _run(arguments)
    except PackOff as error:
        folder = own_packs_folder() / error.pack
        raise UserError(
            f'{error} Add --pack "{folder}", or tick it under Tables › Packs.'
        ) from error
    except PackMissing as error:
        raise UserError(f"{error} Put it back in {own_packs_folder()}.") from error


def _run(arguments: Namespace) -> int:
    # Redirected output on Windows would otherwise be in a code page that lacks most names.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if arguments.command == "table":
        return run_table_command(arguments, open_library(arguments.pack))
    if arguments.command == "odds":
        library = open_library(arguments.pack)
        _find(library, "--god", arguments.god, table_ids.GODS)
        print_odds(arguments, library)
        return 0
    if arguments.command == "roll":
        file = CampaignFile(arguments.save) if arguments.save else None
        with file.locked() if file else nullcontext():
            _roll(arguments, file)
        return 0
    campaign = CampaignFile(arguments.campaign).load()
    everyone = [subject.id for subject in campaign.under(None)]
    if arguments.command == "show":
        _show(campaign, everyone, arguments.json, GAMES)
    else:
        _check_pdf_spares(arguments.pdf, arguments.campaign)
        library = open_library(arguments.pack, campaign.packs)
        _print(campaign, library, everyone, arguments)
    return 0


def _roll(arguments: Namespace, file: CampaignFile | None) -> None:
    _check_pdf_spares(arguments.pdf, arguments.save)
    installed = InstalledPacks.read(arguments.pack)
    is_new = file is None or not file.path.exists()
    found = file.load() if file and not is_new else Campaign(packs=installed.for_new_campaign())
    campaign = found
    library = installed.library(campaign.packs)
    wish = _wish(arguments, library)
    dice = Script(_typed_dice(arguments.dice, library), Seeded(Random(arguments.seed)))
    # Dice that he rolled himself stand, whatever they lead to.
    play = run_unattended if arguments.dice else run_until_goal_met
    rolled = []
    for _ in range(arguments.count):
        outcome = play(wish, campaign, library, dice)
        campaign = outcome.campaign
        rolled.append(outcome.subject)
    # The PDF goes first: if it fails, running the command again adds nobody twice.
    if arguments.pdf:
        _print(campaign, library, rolled, arguments)
    if file:
        if not is_new:
            _back_up(found, file, Reason.OPENED)
        file.save(campaign)
        _back_up(campaign, file, Reason.SAVED)
    missing = (f'the campaign\'s pack "{name}" is missing.' for name in library.packs_missing)
    unused = (f"--dice {table}: {len(left)} not needed." for table, left in dice.unused.items())
    for warning in (
        *missing,
        *problems(library, installed.changed_folders(campaign.packs)),
        *unused,
    ):
        print(f"chaos-sheet: warning: {warning}", file=sys.stderr)
    _show(campaign, rolled, arguments.json, [MAIN_GAME])


def _back_up(campaign: Campaign, file: CampaignFile, reason: Reason) -> None:
    try:
        BackupStore().back_up(campaign, file.campaign_writer, file.label(reason))
    except UserError as error:
        print(f"chaos-sheet: warning: no backup was made. {error}", file=sys.stderr)


def _wish(arguments: Namespace, library: Library) -> NewChampion:
    if arguments.god is not None:
        _find(library, "--god", arguments.god, table_ids.GODS)
    origin = Origin(
        god=arguments.god,
        creature=_find(library, "--race", arguments.race, table_ids.RACES, table_ids.CREATURES),
        name=" ".join(arguments.name.split()),
        career=" ".join(arguments.career.split()),
        wizard_level=arguments.wizard,
        loner=arguments.no_retinue,
    )
    rewards = USUAL_REWARDS if arguments.rewards is None else arguments.rewards
    return NewChampion.ending_as(
        arguments.fate or (ANY_FATE if arguments.to_fate else ALIVE), origin, rewards
    )


def _find(library: Library, option: str, id: str, *catalogues: str) -> str:
    for catalogue in map(library.catalogue, catalogues):
        if id in catalogue.by_id:
            return catalogue.by_id[id].ref
    for home in catalogues:
        if pack_needed := library.why_absent(home, id):
            raise pack_needed
    known = ", ".join(library.catalogue(catalogues[0]).by_id)
    others = "".join(f", or any id in {catalogue}" for catalogue in catalogues[1:])
    raise UserError(f'{option}: "{id}" is unknown. It may be {known}{others}.')


def _typed_dice(options: Sequence[str], library: Library) -> dict[str, list[Roll]]:
    typed: dict[str, list[Roll]] = {}
    for option in options:
        table, equals, values = option.partition("=")
        try:
            if not equals:
                raise UserError(f"write it like {table_ids.REWARDS}=49,64.")
            dice = library.table(table).dice
            typed.setdefault(table, []).extend(map(dice.read_total, values.split(",")))
        except UserError as error:
            raise UserError(f"--dice {option}: {error}") from error
    return typed


def _show(campaign: Campaign, ids: Sequence[str], as_json: bool, listed: Iterable[str]) -> None:
    games = {id: game_of(campaign.subjects[id]) for id in ids}
    if as_json:
        lists = {
            game: [games[id].sheets.export(campaign, id) for id in ids if games[id].id == game]
            for game in listed
        }
        print(json.dumps(lists, indent=2))
    else:
        blocks = (
            stat_block(games[id].sheets.sheet(campaign, id, SheetPurpose.SHEET)) for id in ids
        )
        print("\n\n".join(blocks) or "There is nobody in this campaign.")


def _check_pdf_spares(pdf: Path | None, campaign: Path | None) -> None:
    if pdf and (
        pdf.suffix.lower() == ".toml" or (campaign and pdf.resolve() == campaign.resolve())
    ):
        raise UserError(f"--pdf {pdf}: that is a campaign's name. Give the PDF one of its own.")
    if pdf:
        check_is_pdf_or_free(pdf)


def _print(campaign: Campaign, library: Library, ids: Sequence[str], arguments: Namespace) -> None:
    from chaos_sheet.controllers.qt_start import start_without_screen

    start_without_screen()
    from chaos_sheet.controllers.print.page_builder import Layout, PrintOptions
    from chaos_sheet.controllers.print.print_job import PrintJob

    order = PrintOptions(
        subjects=ids,
        layout=Layout(arguments.layout),
        players=arguments.players,
        paper=arguments.paper,
        saving_ink=arguments.save_ink,
        left_out=frozenset() if arguments.history else PrintOptions().left_out,
    )
    PrintJob.of(order, campaign, library).save_pdf(arguments.pdf)
