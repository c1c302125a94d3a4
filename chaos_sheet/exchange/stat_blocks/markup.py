"""Taking the markup of wikis, Markdown and HTML out of a line."""

import html
import re
import unicodedata

_LETTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}", " ")
    | dict.fromkeys("\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\ufeff", "")
)
_NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]|^```\w*$")
"""A terminal's colours, control codes, and Markdown's fence around code."""
# MediaWiki starts a row with "|-", and writes a cell that holds a dash as "| -".
_WIKI_TABLE_LINE = re.compile(r"\{\|.*|\|\}|\|-+(?: *\w+=.*)?")
_RULED_LINE = re.compile(r"[-=–—_\s|:+,;]*")
_RULE = re.compile(r"[-=–—_]{3}|-:?[|+]:?-|:-|(?:[-–—][\s|,;]+){13}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(
    r"</?\w[^<>]*>|\*\*|__|''+|^\|\+(?!\d)|\|\}|\b\w+=\"[^\"]*\"|\b(?:align|width|\w+span)=\w+%?"
)


def plain(line: str) -> str:
    """Returns a line without its markup, or "" if it only rules off a table."""
    line = unicodedata.normalize("NFC", html.unescape(line)).translate(_LETTERS)
    line = _NOT_TEXT.sub("", line).strip()
    if _WIKI_TABLE_LINE.fullmatch(line) or (_RULED_LINE.fullmatch(line) and _RULE.search(line)):
        return ""
    line = _LINK.sub(lambda link: link[1] or link[2] or "", line)
    # A spreadsheet ends short rows with its separators, and fills empty rows with them.
    line = re.sub(r"[,;]{2,}$", "", line)
    return _MARKUP.sub("  ", line).strip(" \t#=|!_`")
