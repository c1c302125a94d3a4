"""Writing and reading a campaign's days, as Imperial dates or as plain numbers."""

import re
from bisect import bisect_right
from itertools import accumulate

from attrs import frozen

from chaos_sheet.domain.words import searchable

_FESTIVAL = 1
"""A festival is one day that belongs to no month."""
_MONTHS_AND_FESTIVALS = {
    "Hexenstag": _FESTIVAL,
    "Nachexen": 32,
    "Jahrdrung": 33,
    "Mitterfruhl": _FESTIVAL,
    "Pflugzeit": 33,
    "Sigmarzeit": 33,
    "Sommerzeit": 33,
    "Sonnstill": _FESTIVAL,
    "Vorgeheim": 33,
    "Geheimnistag": _FESTIVAL,
    "Nachgeheim": 32,
    "Erntezeit": 33,
    "Mittherbst": _FESTIVAL,
    "Brauzeit": 33,
    "Kaldezeit": 33,
    "Ulriczeit": 33,
    "Mondstille": _FESTIVAL,
    "Vorhexen": 33,
}
_NAMES = tuple(_MONTHS_AND_FESTIVALS)
_DAYS_BEFORE = (0, *accumulate(_MONTHS_AND_FESTIVALS.values()))
USUAL_YEAR = _DAYS_BEFORE[-1]
"""The length of an Imperial year, in days."""
USUAL_IMPERIAL_YEAR = 2512
LAST_IMPERIAL_YEAR = 9999

_TYPED_NUMBER = re.compile(r"(day)? ?(?P<day>[0-9]{1,9})")
_TYPED_DATE = re.compile(
    r"((?P<day>[0-9]{1,2})(st|nd|rd|th)? ?(of )?)?(?P<name>[a-z]+),? ?(?P<year>[0-9]{1,5})?"
)


@frozen
class Calendar:
    """How a campaign names its days, which it counts from 1."""

    imperial_year: int | None = None
    """The Imperial year that starts on day 1, or None if days are plain numbers."""
    year_length: int = USUAL_YEAR
    """It matters only to plain numbers."""

    def date(self, day: int) -> str:
        """Returns a day as it stands in a sentence: "12 Pflugzeit 2512", or "day 79"."""
        if self.imperial_year is None:
            return f"day {day}"
        years, day_of_year = divmod(day - 1, USUAL_YEAR)
        index = bisect_right(_DAYS_BEFORE, day_of_year) - 1
        name = _NAMES[index]
        year = self.imperial_year + years
        if _MONTHS_AND_FESTIVALS[name] == _FESTIVAL:
            return f"{name} {year}"
        return f"{day_of_year - _DAYS_BEFORE[index] + 1} {name} {year}"

    def short(self, day: int) -> str:
        """Returns a day as it stands in a field or a cell: "12 Pflugzeit 2512", or "Day 79"."""
        return f"Day {day}" if self.imperial_year is None else self.date(day)

    def long(self, day: int) -> str:
        """Returns a day as a heading, which gives a plain number's year after the first."""
        years, day_of_year = divmod(day - 1, self.year_length)
        if self.imperial_year is None and years > 0:
            return f"Day {day} (year {years + 1}, day {day_of_year + 1})"
        return self.short(day)

    def seen_from(self, today: int, day: int) -> str:
        """Returns a day as a heading under today's, and so without the year if that is the same."""
        if self.imperial_year is None:
            return self.short(day)
        this_year = self.imperial_year + (today - 1) // USUAL_YEAR
        return self.date(day).removesuffix(f" {this_year}")

    def parse(self, text: str, near: int) -> int | None:
        """Returns the day that a typed date or day number means, or None if there is none.

        A month may be cut short. A date with no year falls in the same year as the day `near`.
        """
        typed = " ".join(searchable(text).split())
        if number := _TYPED_NUMBER.fullmatch(typed):
            return int(number["day"])
        date = _TYPED_DATE.fullmatch(typed)
        if date is None or self.imperial_year is None:
            return None
        names = [name for name in _NAMES if name.lower().startswith(date["name"])]
        day_of_month = int(date["day"] or 1)
        if len(names) != 1 or not 1 <= day_of_month <= _MONTHS_AND_FESTIVALS[names[0]]:
            return None
        years = int(date["year"]) - self.imperial_year if date["year"] else (near - 1) // USUAL_YEAR
        return years * USUAL_YEAR + _DAYS_BEFORE[_NAMES.index(names[0])] + day_of_month
