"""Exports of sheets as notes, pictures and warband files, and the reading of such a warband."""

from pathlib import Path

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.copying import copy_between_campaigns
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.sheets.blocks import Sheet, SheetPurpose
from chaos_sheet.domain.tree_order import TreeOrder
from chaos_sheet.domain.world import World
from chaos_sheet.exchange.sheet_export.markdown import markdown
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from chaos_sheet.printing.pictures import image_bytes, page_picture, token
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.files import encode, write_atomically

_PICTURE_PIXELS = 1600


@frozen
class Export:
    """One subject of a campaign, with a method for each format that it can be exported in."""

    campaign: Campaign
    id: str

    def sheet(self, purpose: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
        game = game_of(self.campaign.subjects[self.id])
        return game.sheets.sheet(self.campaign, self.id, purpose)

    @property
    def has_secrets(self) -> bool:
        """Returns whether it or a follower has secrets, or the GM's words in the chronicle."""
        family = {subject.id: subject for subject in self.campaign.family(self.id)}
        secret_entries = (
            record for record in self.campaign.records if record.text or _is_secret(record)
        )
        has_entries = any(family.keys() & record.mentioned for record in secret_entries)
        return has_entries or any(member != member.without_secrets() for member in family.values())

    def without_secrets(self) -> "Export":
        """Returns this export without its sheets' secrets and the GM's words in the chronicle."""
        subjects = (subject.without_secrets() for subject in self.campaign.family(self.id))
        battles = tuple(
            evolve(record, text="") for record in self.campaign.records if not _is_secret(record)
        )
        return Export(evolve(self.campaign.with_subjects(*subjects), records=battles), self.id)

    def stat_block(self, as_markdown: bool) -> str:
        sheet = self.sheet(SheetPurpose.STAT_BLOCK)
        if as_markdown:
            return markdown(sheet)
        return stat_block(sheet)

    def save_note(self, path: Path) -> None:
        write_atomically(path, encode(path, markdown(self.sheet())))

    def save_picture(self, path: Path, players: bool = False) -> None:
        # Page layout is loaded on first use, so that the window does not wait for it.
        from chaos_sheet.printing.output import paper_size
        from chaos_sheet.printing.pages import single_long_page

        sheet = self.sheet(SheetPurpose.PLAYERS if players else SheetPurpose.SHEET)
        page = single_long_page(sheet, paper_size("a4").width(), poster=players)
        write_atomically(path, image_bytes(page_picture(page, _PICTURE_PIXELS)))

    def save_token(self, path: Path) -> None:
        write_atomically(path, image_bytes(token(self.sheet())))

    def save_warband(self, path: Path) -> None:
        """Writes a campaign file that holds only this subject and its followers."""
        empty = evolve(
            self.campaign,
            name="",
            sequence=0,
            subjects={},
            records=(),
            world=World(),
            next_game=NextGame(),
            tree_order=TreeOrder(),
            in_play={},
        )
        copied = copy_between_campaigns(empty, self.campaign, [self.id])
        CampaignFile(path).save_over(copied.campaign)


def _is_secret(record: ChronicleEntry) -> bool:
    """Returns whether it is anything but a battle that was fought at the table."""
    return record.off_screen or not record.sides


def read_other_campaign(path: Path) -> Campaign:
    """Returns a campaign to import from, without opening it."""
    return CampaignFile(path).load()
