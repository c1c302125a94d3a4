"""Carries the comments that were typed into a TOML file over to the text that replaces it.

Comments are only ever added between lines or at their ends, outside strings, so no data changes.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import define, field

from chaos_sheet.storage.files import FileError, parse_toml, read_file

Place = tuple[str, ...]
"""The keys that lead to a line, with the id of each row or step on the way."""
_TOP = ("",)
_APPS_OWN_COMMENT = "# A Chaos Sheet campaign"
_STRING = "|".join(
    (r'"""(?:\\[\s\S]|[^\\])*?"{3,5}', r"'''[\s\S]*?'{3,5}", r'"(?:\\.|[^"\\\n])*+"', r"'[^'\n]*'")
)
_LINE = re.compile(rf"""(?P<code>(?:[^"'#\n]++|{_STRING})*+)(?P<comment>#.*)?\n""")
_KEY = re.compile(rf"(?:[^\"'=]++|{_STRING})*+")
_KEY_PART = re.compile(rf"[\w-]+|{_STRING}")
_ID = re.compile(r"""(?:^|[{,])\s*(?:id|seq)\s*=\s*["']?([\w-]+)""")
_RULE_HASH = re.compile(r"@\w+$")
"""It is no part of a place, as it changes when the rule is edited."""


@define
class Line:
    """A line of TOML with its comments. A string of several lines counts as one."""

    code: str
    place: Place = ()
    repeat: int = 0
    """How many earlier lines have the same place."""
    above: list[str] = field(factory=list)
    beside: str = ""
    below: list[str] = field(factory=list)

    @property
    def comments(self) -> list[str]:
        return [comment for comment in (*self.above, self.beside.strip(), *self.below) if comment]


def commented_lines(raw: bytes) -> list[Line]:
    """Returns the lines that have comments, in a file that is valid TOML."""
    if not _may_have_comments(raw):
        return []
    return [line for line in _lines(raw) if line.comments]


def commented_lines_at(path: Path, max_megabytes: int) -> list[Line]:
    """Returns a file's lines that have comments. There are none if it is absent or damaged."""
    with suppress(FileError):
        raw = read_file(path, max_megabytes)
        if _may_have_comments(raw):
            parse_toml(path, raw)
            return commented_lines(raw)
    return []


def with_comments(parts: list[bytes], commented: Sequence[Line]) -> list[bytes]:
    """Returns a file's parts with these lines' comments, in place of any that they had.

    Each part but the first must start a section, and a middle one hold nothing outside it.
    """
    if not commented:
        return parts
    sections = {line.place[:2] for line in commented}
    opened = {}
    for number, part in enumerate(parts):
        section = _keys(part[: part.find(b"\n")].decode())
        if number in (0, len(parts) - 1) or section in sections or _may_have_comments(part):
            opened[number] = [Line(line.code, line.place, line.repeat) for line in _lines(part)]
    lines = [line for part_lines in opened.values() for line in part_lines]
    # Reversed, so that of all the parts' tops it is the first that counts.
    by_place = {(line.place, line.repeat): line for line in reversed(lines) if line.place}
    for old in commented:
        _move_comments(old, by_place, last_line=lines[-1])
    return [
        _text(opened[number]) if number in opened else part for number, part in enumerate(parts)
    ]


def _move_comments(old: Line, by_place: dict[tuple[Place, int], Line], last_line: Line) -> None:
    """Puts a line's comments in its place, or else on what held it, or else at the end."""
    if new := by_place.get((old.place, old.repeat)):
        new.above += old.above
        new.beside += old.beside
        new.below += old.below
        return
    for length in range(len(old.place), 0, -1):
        if holder := by_place.get((old.place[:length], 0)):
            holder.above += _labelled(old, old.place[length:])
            return
    last_line.below += _labelled(old, old.place)


def _labelled(line: Line, lost_keys: Place) -> list[str]:
    label = [f"# About {'.'.join(lost_keys)}:"] if lost_keys else []
    return [*label, *line.comments]


def _text(lines: Sequence[Line]) -> bytes:
    texts = []
    for line in lines:
        indent = line.code[: len(line.code) - len(line.code.lstrip())]
        texts += [indent + comment for comment in line.above]
        if line.place != _TOP:
            texts.append(line.code + line.beside)
        texts += [indent + comment for comment in line.below]
    return "\n".join([*texts, ""]).encode()


def _may_have_comments(raw: bytes) -> bool:
    """Returns False if there surely are none. It is quick, as it reads only lines with a "#"."""
    end = 0
    while (position := raw.find(b"#", end)) >= 0:
        start = raw.rfind(b"\n", 0, position) + 1
        end = raw.find(b"\n", position) + 1 or len(raw)
        text = raw[start:end].decode(errors="replace").lstrip("\ufeff").rstrip()
        match = _LINE.fullmatch(f"{text}\n")
        may_end_a_string = '"""' in text or "'''" in text
        if may_end_a_string or match is None or match["comment"] not in (None, _APPS_OWN_COMMENT):
            return True
    return False


def _lines(raw: bytes) -> list[Line]:
    """Returns an empty line for the top of the file, and then its lines, each with its place.

    Comments belong to the line below them, unless they follow one directly and a blank comes next.
    """
    text = raw.decode("utf-8-sig").replace("\r\n", "\n").removesuffix("\n") + "\n"
    lines = [Line("", _TOP)]
    latest = lines[0]
    waiting: list[str] = []
    for match in _LINE.finditer(text):
        code = match["code"].rstrip()
        if code:
            if latest.place == _TOP:
                latest.below += waiting
                waiting = []
            latest = Line(code, above=waiting, beside=match[0][len(code) :].rstrip())
            lines.append(latest)
            waiting = []
        elif match["comment"] == _APPS_OWN_COMMENT:
            lines.insert(0, Line(_APPS_OWN_COMMENT))
        elif match["comment"]:
            waiting.append(match["comment"])
        else:
            if lines[-1] is latest:
                latest.below += waiting
                waiting = []
            lines.append(Line(""))
    latest.below += waiting
    _set_places([line for line in lines if line.code not in ("", _APPS_OWN_COMMENT)])
    return lines


def _set_places(lines: Sequence[Line]) -> None:
    latest_items: dict[Place, Place] = {}
    repeats: Counter[Place] = Counter()
    for header, statements in _sections(lines):
        section: Place = ()
        if header:
            for key in _keys(header.code):
                section = (*latest_items.get(section, section), key)
            if header.code.lstrip().startswith("[["):
                ids = filter(None, (_ID.match(first.code) for first, *_ in statements))
                latest_items[section] = (*section, *(id[1] for id in ids))
                section = latest_items[section]
            header.place = section
        for first, *items in statements:
            first.place = (*section, *_keys(first.code))
            for item in items:
                item.place = (*first.place, *_item_name(item.code))
    for line in lines:
        line.repeat = repeats[line.place]
        repeats[line.place] += 1


def _sections(lines: Sequence[Line]) -> Iterator[tuple[Line | None, list[list[Line]]]]:
    """Yields each section's header, and the lines of each of its keys."""
    header = None
    statements: list[list[Line]] = []
    depth = 0
    for line in lines:
        if depth:
            statements[-1].append(line)
        elif line.code.lstrip().startswith("["):
            yield header, statements
            header = line
            statements = []
        else:
            statements.append([line])
        bare = re.sub(_STRING, "", line.code)
        depth += bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")
    yield header, statements


def _keys(code: str) -> Place:
    """Returns the parts of the key in a header, or before an equals sign."""
    key = _KEY.match(code)
    assert key is not None
    return tuple(_RULE_HASH.sub("", part.strip("\"'")) for part in _KEY_PART.findall(key[0]))


def _item_name(code: str) -> Place:
    """Returns the id of an item in a list, or else its words. A closing bracket has neither."""
    if id := _ID.search(code):
        return (id[1],)
    words = re.findall(r"[\w-]+", code)
    return (" ".join(words),) if words else ()
