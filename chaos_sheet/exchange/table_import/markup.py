"""Turns Markdown and HTML into plain text, and splits a result into a name and a text."""

import re
from collections.abc import Iterable
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

from chaos_sheet.exchange.table_import.types import Link

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BREAKS = "br|p|div|li|tr|ul|ol|table|blockquote|section|hr|h[1-6]"
_STYLES = "a|b|i|u|s|em|strong|span|font|sub|sup|small|code|img|td|th|tbody|thead|mark|del|ins"
# Only real tags: "<name>" in a result is a blank to fill in.
_TAG = re.compile(rf"</?(?:({_BREAKS})|({_STYLES}))(?:\s[^<>]{{0,2000}})?/?>", re.I)
_LABELLED = re.compile(r"(?:@\w{1,30}\[[^\[\]]{0,300}\]|\[\[[^\[\]]{0,300}\]\])\{([^{}]{0,300})\}")
_INLINE_ROLL = re.compile(r"\[\[/\w{1,12} ([^\[\]]{1,300})\]\]")
_TABLE_LINK = re.compile(
    r"@(?:UUID\[[^\[\]]{0,200}RollTable|(?:Roll)?Table\[)[^{}]{0,200}\{([^{}]{1,300})\}"
)
_WIKI_LINK = re.compile(
    r"(?:\bdice[-+a-z]{0,4}: ?(?P<times>\d)?)?"
    r"!?\[\[(?P<target>[^\[\]|\\/][^\[\]|\\]{0,300})(?:\\?\|(?P<alias>[^\[\]]{0,300}))?\]\](?!\{)"
)
_DICE_PREFIX = re.compile(r"(?<=`)dice[-+a-z]{0,4}: ?")
_BOLD = re.compile(r"(?:\*\*|__|<b>|<strong>)(.{1,200}?)(?:\*\*|__|</b>|</strong>)")
_AFTER_NAME = re.compile(r"[:.]\s|\s[-–—]\s|—|\n|(?<=[:.!?])\s")
_MARKED = re.compile(r"[*_`<\\~]|\]\(|\]\]|\]\{|&#?\w{1,30};")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_TIMES = re.compile(r"(?<=\w)\*(?=\w)")
# A terminal's colour codes, soft hyphens, marks of direction, and the control characters that are
# not tabs or line ends.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,30}m|"
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)
_NAME_ENDS = re.compile(r":\s|\s[-–—]\s|—|\n|(?<=\w{3})\.\s(?=[^a-z])|(?<=[!?])\s(?=[A-Z])")
_LONGEST_NAME = 60
_MOST_MARKS = 500
_MOST_WORDS = 6
_MOST_IN_A_LINE = 200
"""Links or bold phrases. Each is looked for in every row that the line holds."""


def without_control_characters(text: str) -> str:
    return _INVISIBLE.sub("", text)


def normalise_whitespace(text: str) -> str:
    """Returns the text with single spaces, and no empty lines or invisible characters."""
    lines = (" ".join(line.split()) for line in without_control_characters(text).splitlines())
    return "\n".join(filter(None, lines))


def from_html(html: str) -> str:
    return normalise_whitespace(
        unescape(_TAG.sub(_tag_replacement, _without_links(html).replace("\n", " ")))
    )


def from_markdown(text: str) -> str:
    if not _MARKED.search(text):
        return normalise_whitespace(text)
    # The parser takes seconds over thousands of marks, and no real cell has so many.
    if text.count("*") + text.count("_") + text.count("[") > _MOST_MARKS:
        return normalise_whitespace(_ESCAPED.sub(r"\1", text))
    # Markdown would read the stars of "2*3 or 4*5" as emphasis.
    [inline] = _parser().parseInline(_TIMES.sub(r"\\*", _without_links(text)))
    return normalise_whitespace("".join(map(_token_text, inline.children or ())))


def bold_phrases(source: str) -> list[str]:
    """Returns the words that are bold in a line of Markdown or HTML."""
    return [from_markdown(phrase) for phrase in _BOLD.findall(source)[:_MOST_IN_A_LINE]]


def links_in(source: str) -> list[Link]:
    """Returns Obsidian's links in a line, and Foundry's links to tables."""
    links = [_wiki_link(match) for match in _WIKI_LINK.finditer(source)]
    links += [Link(label, label) for label in _TABLE_LINK.findall(source)]
    return links[:_MOST_IN_A_LINE]


def split_result(words: str, bold: Iterable[str] = ()) -> tuple[str, str]:
    """Returns the name and the text of a result such as "Iron Hide: +1 T".

    One of the `bold` phrases is the name, however long, if it leads and is set off by punctuation.
    A long sentence with no name is all text, and is named by its first words.
    """
    name, mark, text = words.partition(" ### ")
    if mark:
        return name, text
    for phrase in bold:
        name = phrase.rstrip(":.")
        if name and words.startswith(phrase) and (gap := _AFTER_NAME.match(words, len(name))):
            return name, words[gap.end() :]
    if name_end := _NAME_ENDS.search(words, 1, _LONGEST_NAME):
        name = words[: name_end.start()].strip()
        text = words[name_end.end() :].strip()
        brackets_closed = name.count("(") == name.count(")")
        looks_like_name = len(name.split()) <= _MOST_WORDS or name_end[0] == "\n"
        if text and brackets_closed and looks_like_name:
            return name, text
    if len(words) <= _LONGEST_NAME:
        return " ".join(words.split()), ""
    first_words = words[:_LONGEST_NAME].split()[:_MOST_WORDS]
    return " ".join(first_words).rstrip(",;:.") + "…", words


def _without_links(text: str) -> str:
    """Replaces Foundry's and Obsidian's links and inline rolls with their labels."""
    text = _INLINE_ROLL.sub(r"\1", _LABELLED.sub(r"\1", text))
    text = _WIKI_LINK.sub(lambda match: _wiki_link(match).label, text)
    return _DICE_PREFIX.sub("", text)


def _wiki_link(match: re.Match[str]) -> Link:
    """Reads [[Folder/Note]], [[Note#Heading]] or [[Note#^anchor]], with or without "|alias"."""
    path, _, anchor = match["target"].strip().partition("^")
    name = re.split("[/#]", path.rstrip("#"))[-1].strip()
    alias = (match["alias"] or "").strip()
    times = int(match["times"] or 1)
    if anchor and not alias:
        return Link(f"{name} ({anchor})".strip(), anchor, times, has_own_label=False)
    return Link(alias or name, anchor or name, times)


def _tag_replacement(tag: re.Match[str]) -> str:
    break_tag, style_tag = tag.groups()
    if break_tag:
        return "\n"
    return " " if style_tag.lower() in ("td", "th") else ""


def _token_text(token: "Token") -> str:
    if token.type == "html_inline":
        return _TAG.sub(_tag_replacement, token.content)
    return "\n" if token.type.endswith("break") else token.content


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")
