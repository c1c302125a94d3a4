"""Safe file names, made from names that the GM typed."""

import re

CAMPAIGN_SUFFIX = ".toml"
_MAX_STEM_BYTES = 160
_MAX_STEM_CHARACTERS = 80
_FORBIDDEN_CHARACTER = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE
)


def file_stem(name: str) -> str:
    """Returns `name` as a file name, without a suffix, that any file system accepts."""
    words = _FORBIDDEN_CHARACTER.sub(" ", name).split()
    # File systems count a name's length in bytes.
    encoded = " ".join(words).encode(errors="ignore")[:_MAX_STEM_BYTES]
    shortened = encoded.decode(errors="ignore")[:_MAX_STEM_CHARACTERS]
    stem = shortened.strip(". ") or "Untitled"
    return f"_{stem}" if is_reserved(stem) else stem


def is_reserved(name: str) -> bool:
    """Returns whether Windows takes a file or folder of this name for a device."""
    return _WINDOWS_DEVICE.match(name) is not None
