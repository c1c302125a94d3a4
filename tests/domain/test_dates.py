"""Imperial dates and plain day numbers."""

import pytest

from chaos_sheet.domain.dates import Calendar

IMPERIAL = Calendar(2512)


@pytest.mark.parametrize(
    ("day", "date"),
    [
        (1, "Hexenstag 2512"),
        (2, "1 Nachexen 2512"),
        (67, "Mitterfruhl 2512"),
        (79, "12 Pflugzeit 2512"),
        (400, "33 Vorhexen 2512"),
        (401, "Hexenstag 2513"),
        (0, "33 Vorhexen 2511"),
    ],
)
def test_a_day_has_its_imperial_date(day, date):
    assert IMPERIAL.long(day) == date


def test_every_date_reads_back_as_its_day():
    days = list(range(1, 802))
    assert [IMPERIAL.parse(IMPERIAL.date(day), near=1) for day in days] == days


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("79", 79),
        (" Day 79 ", 79),
        ("12th of pflug, 2512", 79),
        ("12 Pflugzeit", 479),
        ("Mitterfrühl 2512", 67),
        ("34 Pflugzeit", None),
        ("2 Hexenstag", None),
        ("3 Nach", None),
        ("", None),
    ],
)
def test_typed_dates(text, day):
    assert IMPERIAL.parse(text, near=401) == day


def test_plain_numbers_keep_their_own_year():
    plain = Calendar(year_length=365)
    assert (plain.date(366), plain.long(366)) == ("day 366", "Day 366 (year 2, day 1)")
    assert plain.parse("12 Pflugzeit", near=1) is None
