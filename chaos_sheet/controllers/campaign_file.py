"""A campaign's place on disk."""

from pathlib import Path

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.campaigns import load_campaign, save_campaign

SUFFIX = ".toml"


class CampaignFile:
    """Remembers how the file was left, so that someone else's change to it is noticed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._left_as = self._stamp()

    def load(self) -> Campaign:
        self._left_as = self._stamp()
        return load_campaign(self.path)

    def save(self, campaign: Campaign) -> None:
        save_campaign(campaign, self.path)
        self._left_as = self._stamp()

    @property
    def changed_elsewhere(self) -> bool:
        return self._stamp() not in (None, self._left_as)

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
