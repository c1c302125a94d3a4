"""Turns Markdown and HTML into plain text, and splits a result into a name and a text."""

import re
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BREAKS = "br|p|div|li|tr|ul|ol|table|blockquote|section|hr|h[1-6]"
_STYLES = "a|b|i|u|s|em|strong|span|font|sub|sup|small|code|img|td|th|tbody|thead|mark|del|ins"
# Only real tags: "<name>" in a result is a blank to fill in.
_TAG = re.compile(rf"</?(?:({_BREAKS})|({_STYLES}))(?:\s[^<>]{{0,2000}})?/?>", re.I)
_LABELLED = re.compile(r"(?:@\w{1,30}\[[^\[\]]{0,300}\]|\[\[[^\[\]]{0,300}\]\])\{([^{}]{0,300})\}")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?(?:[^\[\]|]{0,300}\|)?([^\[\]]{1,300})\]\]")
_MARKED = re.compile(r"[*_`<\\~]|\]\(|\]\]|\]\{|&#?\w{1,30};")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_TIMES = re.compile(r"(?<=\w)\*(?=\w)")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_NAME_ENDS = re.compile(r":\s|\s[-–—]\s|—|\n|(?<=\w{3})\.\s(?=[^a-z])|(?<=[!?])\s(?=[A-Z])")
_LONGEST_NAME = 60
_MOST_MARKS = 500
_MOST_WORDS = 6


def normalise_whitespace(text: str) -> str:
    """Returns the text with single spaces, and no empty lines or invisible characters."""
    lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", text).splitlines())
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


def split_result(words: str) -> tuple[str, str]:
    """Returns the name and the text of a result such as "Iron Hide: +1 T".

    A long sentence with no name is all text, and is named by its first words.
    """
    name, mark, text = words.partition(" ### ")
    if mark:
        return name, text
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
    return _INLINE_ROLL.sub(r"\1", _LABELLED.sub(r"\1", text))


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
