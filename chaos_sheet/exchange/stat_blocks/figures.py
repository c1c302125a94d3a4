"""Reading one line of a profile as headings and figures."""

import re

from attrs import frozen

from chaos_sheet.domain.wfrp.profile import FULL_NAMES, STATS, Stat

_HEADINGS = {name.casefold().replace(" ", ""): stat for stat, name in FULL_NAMES.items()}
_HEADINGS |= {stat.casefold(): stat for stat in Stat}
_HEADINGS |= {"move": Stat.M, "mv": Stat.M, "init": Stat.I, "lead": Stat.LD, "dx": Stat.DEX}
# Text from a scan confuses I, l and 1.
_HEADINGS |= {"ci": Stat.CL, "c1": Stat.CL, "lnt": Stat.INT, "1nt": Stat.INT, "l": Stat.I}
_HEADINGS |= {"fei": Stat.FEL, "fe1": Stat.FEL}
_ONE_FOR_I = re.compile(r"\b(T\W+W\W+)1(?=\W+A\b|$)")
# W and S are headings too, so they are WS only in front of BS.
_IN_PIECES = re.compile(
    r"\b(?:W S(?=[\W\d]+B ?S\b)|B S|W P|D e x|L d|I n t|C [lI]|F e l"
    r"|(?i:(?:weapon|ballistic|will)\s+(?:skill|power)))\b"
)
_RUN_TOGETHER = re.compile(r"\b([A-Za-z]{1,3})(?=\d)")
_WORD = re.compile(r'[^\s|!:;,="]+')
_FIGURE = re.compile(r"([*†]*)(\+?)(\d{1,3})(?:\.0+)?%?([*†+]*|[-–/(].*)\.?")
_DASH = re.compile(r"[-–—−*]{1,2}|n/a")
_DICE = re.compile(r"(\d?)[dD](\d{1,2})\*?")
_MOST_WORDS_IN_A_LABEL = 8


@frozen
class Figure:
    value: int
    typed: str
    is_exact: bool
    """False if more was typed than the value says, as in 2-5 or 4*."""
    is_advance: bool = False


Token = Stat | Figure


def label_and_tokens(line: str) -> tuple[str, list[Token]]:
    """Returns the words that a line of a profile starts with, and its headings and figures.

    A line of anything else has none of those.
    """
    text = _IN_PIECES.sub(lambda heading: "".join(heading[0].split()), line)
    text = _RUN_TOGETHER.sub(_parted, _ONE_FOR_I.sub(r"\1I", text))
    words = list(_WORD.finditer(text))
    tokens = [_token(word[0]) for word in words]
    label_length = max(
        (index + 1 for index, token in enumerate(tokens) if token is None), default=0
    )
    rest = [token for token in tokens[label_length:] if token is not None]
    if label_length == 0:
        return "", rest
    # Several figures in front of an odd word are a damaged row, and no name.
    is_damaged = sum(isinstance(token, Figure) for token in tokens[:label_length]) > 2
    if is_damaged or len(rest) < len(STATS) // 2 or label_length > _MOST_WORDS_IN_A_LABEL:
        return "", []
    if _ends_the_name(rest):
        label_length += 1
        rest = rest[1:]
    label = text[: words[label_length - 1].end()]
    if label.count('"') % 2:
        label = label.replace('"', "")
    return label.strip(), rest


def _ends_the_name(tokens: list[Token]) -> bool:
    """Returns whether the first token belongs to the name, as in "Guard 2" or "Guard A"."""
    first, second, *others = tokens
    if isinstance(first, Figure) and second is Stat.M:
        return True
    are_figures = all(isinstance(token, Figure) for token in (second, *others))
    return are_figures and len(tokens) == len(STATS) + 1


def _parted(match: re.Match[str]) -> str:
    """Puts a space after a heading that runs into its figure, as in WS41."""
    is_heading = match[1].casefold() in _HEADINGS and match[1] != "l"
    return f"{match[1]} " if is_heading else match[1]


def _token(word: str) -> Token | None:
    if heading := _HEADINGS.get(word.casefold().strip(".*")):
        return heading
    if _DASH.fullmatch(word.casefold().removesuffix(".")):
        return Figure(0, word, is_exact="*" not in word)
    if match := _FIGURE.fullmatch(word):
        is_exact = not (match[1] or match[2] or match[4])
        return Figure(int(match[3]), word, is_exact, is_advance=bool(match[2]))
    if match := _DICE.fullmatch(word):
        average = int(match[1] or 1) * (int(match[2]) + 1) // 2
        return Figure(average, word, is_exact=False)
    return None
