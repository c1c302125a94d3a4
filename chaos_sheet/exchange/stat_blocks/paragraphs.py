"""Reading the text around a profile as labelled paragraphs, and those as lists."""

import re
from collections.abc import Sequence

from attrs import define

from chaos_sheet.exchange.stat_blocks.armour_points import is_place

_LABELS = {
    "skills": "skill|skills",
    "trappings": "trapping|trappings|possessions|equipment|gear|weapon|weapons|armour|armor",
    "armour_points": "armour points|armor points|ap",
    "spells": "spell|spells",
    "magic_points": "magic points|mp",
    "rules": "special rules|special rule|special|rules|special abilities|traits|psychology"
    "|psychological traits",
    "career": "career|careers",
    "title": "name",
    "race": "race",
    "sex": "sex|gender",
}
_FIELD_BY_LABEL = {label: name for name, labels in _LABELS.items() for label in labels.split("|")}
_LISTS = ("skills", "trappings", "spells", "armour_points")
_LABELLED = re.compile(r"[-•*\s]*([A-Za-z][A-Za-z1-4 /&]{1,24}?)\s*:\s*(.*)")
_WITHOUT_COLON = re.compile(
    rf"({'|'.join(_FIELD_BY_LABEL)})(?: *[\t|=]|  | [-–—] )[\s|]*(.*)", re.IGNORECASE
)
# "Specialist Weapon: Net" and "Cast Spells: Petty" are skills, so some labels need a stop first.
_BEFORE_A_LABEL = re.compile(
    r" (?=(?:Skills|Trappings|Possessions|Equipment|Special [Rr]ules|Psychology|Alignment|Age"
    r"|Sex|Gender|Race|(?:Magic|Armou?r|Fate) [Pp]oints) *:)"
    r"|(?<=[-–—.\d%)]) +(?=(?:Spells|Weapons?|Armou?r|Careers?) *:)"
)
_SCHOOL = (
    r"(?:(?:petty|battle|d(?:a?e)mon|elemental|illusion|necroman|druid)[a-z]*"
    r"|(?:level|lvl) ?(?:[1-4]|one|two|three|four)|(?:1st|2nd|3rd|4th) level)"
    r"(?:[ (]+(?:magic|spells|battle|level|[1-4]|I{1,3}|IV)\)?)*"
)
_SCHOOL_IN_FRONT = re.compile(rf"(?:^|[,;.])\s*{_SCHOOL}\s*(?::|[-–—] )", re.IGNORECASE)
_PROFILE_TITLE = re.compile(
    r"(basic |main |starting |current )?(profile|characteristics|stats):?", re.IGNORECASE
)
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;•\t])+")
_BULLET = re.compile(r"[-•*] ")
_UNFINISHED = re.compile(r"(?:[-,;&]|\b(?:of|and|or|with|to|the|a|not)|\([^)]*)$")
_LONGEST_NAME = 70


@define
class Paragraph:
    label: str
    lines: list[str]

    @property
    def field_name(self) -> str:
        """Returns the field of a stat block that its label stands for, or ""."""
        if re.fullmatch(_SCHOOL, self.label, re.IGNORECASE):
            return "spells"
        return _FIELD_BY_LABEL.get(self.label.casefold(), "")

    @property
    def is_armour(self) -> bool:
        return self.field_name == "armour_points" or self.label.casefold() in ("armour", "armor")

    @property
    def text(self) -> str:
        """Returns its lines as one, with a semicolon between those that are separate items."""
        # A wrapped list has commas in most of its lines, and one with an item a line has not.
        with_commas = sum(len(_ITEM.findall(f"{line} ")) > 1 for line in self.lines[:-1])
        is_by_line = self.field_name in _LISTS and with_commas * 2 < len(self.lines) - 1
        text = ""
        for line in self.lines:
            is_new_rule = self.field_name == "rules" and line[0].isupper()
            is_finished = not (_UNFINISHED.search(text) or line.startswith(("(", "of ")))
            is_bullet = self.label and _BULLET.match(line)
            if is_bullet or ((is_by_line or is_new_rule) and is_finished):
                stop = ";" if text and not text.endswith((".", ",", ";")) else ""
                text = f"{text}{stop} {line.lstrip('-•* ')}"
            elif text.endswith("-") and line[0].islower():
                text = text[:-1] + line
            else:
                text = f"{text} {line}"
        return text.strip()

    def takes(self, line: str) -> bool:
        """Returns whether a line with no label is more of this paragraph."""
        is_list = self.field_name in _LISTS
        if not self.lines:
            return True
        if self.field_name and not (is_list or self.field_name == "rules"):
            return False
        is_footnote = line[0] in "*†" and not line[1:2].isspace()
        has_ended = is_list and self.lines[-1].endswith(".") and not _BULLET.match(line)
        return not (is_footnote or has_ended)


def split_at_labels(line: str) -> list[str]:
    """Returns the parts of a line that holds a profile or a list, and then further lists."""
    first_field = re.search(r"[:\d]", line)
    start = first_field.start() if first_field else len(line)
    cuts = [label.start() for label in _BEFORE_A_LABEL.finditer(line, start)]
    return [line[begin:end].strip() for begin, end in zip([0, *cuts], [*cuts, None], strict=True)]


def paragraphs_of(lines: Sequence[str]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    is_open = False
    for line in lines:
        if not line or _PROFILE_TITLE.fullmatch(line):
            # A list may stand a line below its heading.
            is_open = is_open and not paragraphs[-1].lines
            continue
        labelled = _labelled(line)
        if labelled and is_open and paragraphs[-1].is_armour and is_place(labelled.label):
            paragraphs[-1].lines.append(line)
        elif labelled:
            paragraphs.append(labelled)
        elif is_open and paragraphs[-1].takes(line):
            paragraphs[-1].lines.append(line)
        else:
            paragraphs.append(Paragraph("", [line]))
        is_open = True
    return paragraphs


def may_be_a_name(line: str) -> bool:
    if labelled := _labelled(line):
        return labelled.field_name == "title"
    is_prose = len(line) > _LONGEST_NAME or line.endswith((".", ",", "?")) or line[:1] in "*-•†"
    return not (is_prose or line.isdigit() or _PROFILE_TITLE.fullmatch(line))


def has_label(line: str) -> bool:
    return _labelled(line) is not None


def items_of(paragraph: Paragraph) -> list[str]:
    """Returns the things in a list. Spells are without the school and level in front of them."""
    text = paragraph.text
    if paragraph.field_name == "spells":
        text = _SCHOOL_IN_FRONT.sub(",", text)
    items = [
        " ".join(item.split()).strip(".*† ").removeprefix("and ") for item in _ITEM.findall(text)
    ]
    return [item for item in items if item and item.casefold() != "none"]


def _labelled(line: str) -> Paragraph | None:
    """Returns the paragraph that a line starts, if it has a label."""
    if line.casefold() in _FIELD_BY_LABEL:
        return Paragraph(line, [])
    if match := _WITHOUT_COLON.fullmatch(line) or _LABELLED.fullmatch(line):
        text = match[2].lstrip(":| \t")
        return Paragraph(match[1], [text] if text else [])
    return None
