"""The entry point of every command, and the `roll`, `add`, `show` and `print` commands."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from io import TextIOWrapper
from pathlib import Path
from random import Random

from chaos_sheet.cli.arguments import PACK_NOT_NEEDED
from chaos_sheet.cli.fight import print_estimate
from chaos_sheet.cli.meanwhile import play_turns, print_events
from chaos_sheet.cli.odds import print_odds
from chaos_sheet.cli.output import print_json, warn
from chaos_sheet.cli.tables import run_table_command
from chaos_sheet.controllers.output_files import check_is_pdf_or_free
from chaos_sheet.controllers.packs.installed import InstalledPacks, open_library
from chaos_sheet.controllers.play.unattended import run_unattended, run_until_goal_met
from chaos_sheet.domain.campaign import Campaign, new_campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import (
    ALIVE,
    ANY_FATE,
    USUAL_REWARDS,
    NewChampion,
)
from chaos_sheet.domain.games.champions.commands.people import AddPeople
from chaos_sheet.domain.games.champions.enums import Person
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.registry import GAMES, MAIN_GAME, game_of
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.sheets.chronicle import HISTORY
from chaos_sheet.domain.table_check import problems
from chaos_sheet.domain.tree_parts import in_tree_order
from chaos_sheet.domain.wfrp.enums import Experience, Sex
from chaos_sheet.engine.answerers import Script, Seeded
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.library import Library, PackMissing, PackOff
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from chaos_sheet.exchange.stat_blocks.people import people_from, without_figures
from chaos_sheet.exchange.stat_blocks.read import read_file
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.backups import Reason
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.packs import check_is_pack
from chaos_sheet.storage.paths import own_packs_folder


def run_command(arguments: Namespace) -> int:
    """Runs the command that the arguments name, and returns the exit status."""
    try:
        return _run(arguments)
    except PackOff as error:
        folders = {pack.name: pack.folder for pack in InstalledPacks.read().own}
        folder = folders.get(error.pack, own_packs_folder() / error.pack)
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
        _find_entry(library, "--god", arguments.god, table_ids.GODS)
        print_odds(arguments, library)
        return 0
    if arguments.command == "roll":
        file = CampaignFile(arguments.save) if arguments.save else None
        with file.locked() if file else nullcontext():
            _roll(arguments, file)
        return 0
    if arguments.command == "add":
        file = CampaignFile(arguments.campaign)
        with file.locked():
            _add_people(arguments, file)
        return 0
    if arguments.command == "meanwhile":
        _move_rivals_on(arguments, CampaignFile(arguments.campaign))
        return 0
    campaign = CampaignFile(arguments.campaign).load()
    everyone = [subject.id for subject in in_tree_order(campaign)]
    if arguments.command == "print":
        _check_pdf_path(arguments.pdf, arguments.campaign)
        library = open_library(arguments.pack, campaign.packs)
        _save_pdf(campaign, library, everyone, arguments)
        return 0
    for folder in arguments.pack:
        check_is_pack(folder)
    if arguments.command == "fight":
        print_estimate(campaign, arguments)
    else:
        _show(campaign, everyone, arguments.json, GAMES)
    if arguments.pack:
        warn(f"--pack {PACK_NOT_NEEDED}.")
    return 0


def _roll(arguments: Namespace, file: CampaignFile | None) -> None:
    """Rolls champions and shows them, adding them to the campaign in `file` if there is one."""
    _check_pdf_path(arguments.pdf, arguments.save)
    installed = InstalledPacks.read(arguments.pack)
    original = _load_or_start(file, installed)
    campaign = original
    library = installed.library(campaign.packs)
    command = _new_champion_command(arguments, library)
    dice = Script(_typed_dice(arguments.dice, library), Seeded(Random(arguments.seed)))
    # Dice that the GM rolled himself are kept, whatever they lead to.
    run = run_unattended if arguments.dice else run_until_goal_met
    champion_ids = []
    for _ in range(arguments.count):
        outcome = run(command, campaign, library, dice)
        campaign = outcome.campaign
        champion_ids.append(outcome.subject)

    # The PDF goes first: if it fails, running the command again adds nobody twice.
    if arguments.pdf:
        _save_pdf(campaign, library, champion_ids, arguments)
    if file:
        _save(original, campaign, file)

    for name in library.packs_missing:
        warn(f'the campaign\'s pack "{name}" is missing.')
    for problem in problems(library, installed.changed_folders(campaign.packs)):
        warn(str(problem))
    for table, unused_rolls in dice.unused.items():
        warn(f"--dice {table}: {len(unused_rolls)} not needed.")
    _show(campaign, champion_ids, arguments.json, [MAIN_GAME])


def _add_people(arguments: Namespace, file: CampaignFile) -> None:
    """Adds the people in a file of stat blocks, and shows them as they were read."""
    blocks, notes = read_file(arguments.file, arguments.encoding)
    installed = InstalledPacks.read(arguments.pack)
    original = _load_or_start(file, installed)
    library = installed.library(original.packs)
    people = people_from(blocks, Person.PLAYER if arguments.player else Person.NPC, library)
    campaign = run_unattended(AddPeople(people), original, library, Seeded(Random())).campaign
    if not arguments.preview:
        _save(original, campaign, file)
    for note in notes:
        warn(f"{arguments.file}: {note}")
    added = [id for id in campaign.subjects if id not in original.subjects]
    for person, id in zip(people, added, strict=True):
        name = person.origin.name
        if unknown := without_figures(campaign.get(id, ChaosCharacter)):
            warn(f"{name}: kept by name, with no figures: {', '.join(unknown)}")
        for line in person.unused:
            warn(f"{name}: not used, but kept in the notes: {line}")
    _show(campaign, added, arguments.json, [MAIN_GAME])


def _move_rivals_on(arguments: Namespace, file: CampaignFile) -> None:
    with file.locked():
        original = file.load()
        library = open_library(arguments.pack, original.packs)
        played = play_turns(original, library, arguments)
        _save(original, played.campaign, file)
    print_events(played, arguments.json)


def _load_or_start(file: CampaignFile | None, installed: InstalledPacks) -> Campaign:
    if file is not None and file.path.exists():
        return file.load()
    return new_campaign(installed.for_new_campaign())


def _save(original: Campaign, campaign: Campaign, file: CampaignFile) -> None:
    """Saves a changed campaign, with a backup of it and of what the file held before."""
    if file.path.exists():
        _back_up(original, file, Reason.OPENED)
    file.save(campaign)
    _back_up(campaign, file, Reason.SAVED)


def _back_up(campaign: Campaign, file: CampaignFile, reason: Reason) -> None:
    try:
        BackupStore().back_up(campaign, file.campaign_writer, file.label(reason))
    except UserError as error:
        warn(f"no backup was made. {error}")


def _new_champion_command(arguments: Namespace, library: Library) -> NewChampion:
    if arguments.god is not None:
        _find_entry(library, "--god", arguments.god, table_ids.GODS)
    careers = tuple(" ".join(name.split()) for name in arguments.career if name.strip())
    # Several careers are a whole path, to which none is added.
    usual_experience = Experience.VETERAN if len(careers) < 2 else None
    origin = Origin(
        god=arguments.god,
        creature=_find_entry(
            library, "--race", arguments.race, table_ids.RACES, table_ids.CREATURES
        ),
        name=" ".join(arguments.name.split()),
        sex=Sex(arguments.sex) if arguments.sex else None,
        careers=careers,
        experience=Experience(arguments.experience) if arguments.experience else usual_experience,
        max_followers=arguments.max_followers,
        wizard_level=arguments.wizard,
        loner=arguments.no_retinue,
    )
    rewards = USUAL_REWARDS if arguments.rewards is None else arguments.rewards
    if arguments.fate:
        ending = arguments.fate
    elif arguments.to_fate:
        ending = ANY_FATE
    else:
        ending = ALIVE
    return NewChampion.ending_as(ending, origin, rewards)


def _find_entry(library: Library, option: str, id: str, *catalogue_ids: str) -> str:
    """Returns the reference of the entry `id` in the first of the catalogues that has it.

    If none has, raises an error that names the pack it needs or the option that was wrong.
    """
    for catalogue_id in catalogue_ids:
        catalogue = library.catalogue(catalogue_id)
        if id in catalogue.by_id:
            return catalogue.by_id[id].ref
    for catalogue_id in catalogue_ids:
        if pack_error := library.why_absent(catalogue_id, id):
            raise pack_error
    known = ", ".join(library.catalogue(catalogue_ids[0]).by_id)
    others = "".join(f", or any id in {catalogue_id}" for catalogue_id in catalogue_ids[1:])
    raise UserError(f'{option}: "{id}" is unknown. It may be {known}{others}.')


def _typed_dice(options: Sequence[str], library: Library) -> dict[str, list[Roll]]:
    """Returns the rolls given in `--dice TABLE=V,V` options, by table id."""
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


def _show(campaign: Campaign, ids: Sequence[str], as_json: bool, game_ids: Iterable[str]) -> None:
    """Prints the subjects as stat blocks, or as JSON with a list for each of `game_ids`."""
    games = {id: game_of(campaign.subjects[id]) for id in ids}
    if as_json:
        lists: dict[str, list[object]] = {}
        for game_id in game_ids:
            lists |= {name: [] for name in (game_id, *GAMES[game_id].sheets.other_export_lists)}
        for id in ids:
            sheets = games[id].sheets
            lists[sheets.export_list(campaign.subjects[id])].append(sheets.export(campaign, id))
        print_json(lists)
    else:
        blocks = []
        for id in ids:
            sheet = games[id].sheets.sheet(campaign, id, SheetPurpose.SHEET)
            blocks.append(stat_block(sheet))
        print("\n\n".join(blocks) or "There is nobody in this campaign.")


def _check_pdf_path(pdf: Path | None, campaign: Path | None) -> None:
    """Raises if the PDF could overwrite a campaign, or any other file that is not a PDF."""
    if pdf is None:
        return
    has_campaign_suffix = pdf.suffix.lower() == ".toml"
    if has_campaign_suffix or (campaign and pdf.resolve() == campaign.resolve()):
        raise UserError(f"--pdf {pdf}: that is a campaign's name. Give the PDF one of its own.")
    check_is_pdf_or_free(pdf)


def _save_pdf(
    campaign: Campaign, library: Library, ids: Sequence[str], arguments: Namespace
) -> None:
    from chaos_sheet.controllers.qt_start import start_without_screen

    start_without_screen()
    from chaos_sheet.controllers.print.page_builder import OPTIONAL_TABLES, Layout, PrintOptions
    from chaos_sheet.controllers.print.print_job import PrintJob

    left_out = set(PrintOptions().left_out)
    if arguments.history:
        left_out.remove(HISTORY)
    if arguments.tables:
        left_out -= set(OPTIONAL_TABLES)
    options = PrintOptions(
        subjects=ids,
        layout=Layout(arguments.layout),
        players=arguments.players,
        paper=arguments.paper,
        saving_ink=arguments.save_ink,
        left_out=frozenset(left_out),
    )
    PrintJob.of(options, campaign, library).save_pdf(arguments.pdf)
