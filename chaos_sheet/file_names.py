"""Making a safe file name out of a name that the GM typed."""

import re

CAMPAIGN_SUFFIX = ".toml"
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_stem(name: str) -> str:
    """A name with nothing left in it that a file system would take for something else."""
    plain = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())
    # File systems count a name's length in bytes.
    stem = (
        plain.encode(errors="ignore")[:160].decode(errors="ignore")[:80].strip(". ") or "Untitled"
    )
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem
