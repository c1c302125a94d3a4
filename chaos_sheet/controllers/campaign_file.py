"""A campaign's place on disk."""

import re
from pathlib import Path

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.campaigns import load_campaign, save_campaign

SUFFIX = ".toml"
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_stem(name: str) -> str:
    """A name with nothing left in it that a file system would take for something else."""
    plain = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())
    # File systems count a name's length in bytes.
    stem = (
        plain.encode(errors="ignore")[:160].decode(errors="ignore")[:80].strip(". ") or "Untitled"
    )
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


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
