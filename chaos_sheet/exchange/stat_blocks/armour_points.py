"""Reading armour points as a stat block states them."""

import re
from itertools import groupby

from chaos_sheet.domain.wfrp.enums import Location

Points = dict[Location, int]
EVERYWHERE = tuple(Location)
_PLACES: dict[str, tuple[Location, ...]] = {
    "head": (Location.HEAD,),
    **dict.fromkeys(("arm", "arms"), (Location.ARMS,)),
    **dict.fromkeys(("body", "torso", "chest", "trunk"), (Location.BODY,)),
    **dict.fromkeys(("leg", "legs"), (Location.LEGS,)),
    **dict.fromkeys(("all", "everywhere", "overall"), EVERYWHERE),
}
_FILLER = re.compile(
    r"\b(?:aps?|armou?r|points?|pts?|on|to|the|and|over|locations?|areas|both|only|has|have)\b"
)
_WORD = re.compile(r"\d+(?:/\d+)?|[a-z]+|\+")
_NAMES_POINTS = re.compile(r"(?<![a-z])(?:aps?|armou?r points?)\b", re.IGNORECASE)


def names_points(text: str) -> bool:
    return _NAMES_POINTS.search(text) is not None


def is_place(text: str) -> bool:
    return text.casefold() in _PLACES


def read_points(text: str, unless_said: tuple[Location, ...] = ()) -> Points:
    """Returns the points in "Head 2, Body 1" or "2 AP body/arms", or none if there is any doubt.

    A lone figure is for the locations `unless_said`.
    """
    words = _WORD.findall(_FILLER.sub(" ", re.sub(r"(?<=\d)(?=[a-z])", " ", text.casefold())))
    groups = [list(group) for _, group in groupby(words, key=_is_figure)]
    figures = [int(word) for word in words if _is_figure(word)]
    places = [group for group in groups if not _is_figure(group[0])]
    if len(words) == len(figures) == 1:
        return dict.fromkeys(unless_said, figures[0])
    if len(figures) != len(places) or len(groups) != 2 * len(figures):
        return {}
    points: Points = {}
    for figure, names in zip(figures, places, strict=True):
        for name in names:
            if name == "elsewhere":
                points = dict.fromkeys(Location, figure) | points
            elif name in _PLACES and points.keys().isdisjoint(_PLACES[name]):
                points |= dict.fromkeys(_PLACES[name], figure)
            else:
                return {}
    return points


def points_of_item(item: str, usual: tuple[Location, ...]) -> Points:
    """Returns the points stated after a trapping's name. `usual` is what such a thing covers."""
    in_brackets = re.findall(r"\(([^()]*)\)", item)
    after_the_name = re.findall(r"^[^(\d+]*(\d.*)", item)
    for text in (*in_brackets, *after_the_name):
        if points := read_points(text, usual if names_points(text) else ()):
            return points
    return {}


def _is_figure(word: str) -> bool:
    return word.isdecimal() and len(word) <= 2
