"""Listing rules so that none is explained twice."""

import re
from collections.abc import Iterable

from attrs import evolve

from chaos_sheet.domain.sheets.blocks import Rule

_NAMED_TEXT = re.compile(r"(?P<name>[A-Z][\w ]{2,24})[.:] (?P<explanation>.{20,})")
"""A text that names a special rule before it explains it, such as "Frenzy: +1 A and ..."."""


def without_repeats(rules: Iterable[Rule]) -> dict[Rule, Rule]:
    """Returns each rule, mapped to itself with any explanation that another gives taken out.

    A rule that gives another, as a gift gives Hatred, refers to it if that is explained already.
    """
    # Each is a special rule's name, its explanation, and the name under which that is listed.
    explained: list[tuple[str, str, str]] = []
    shortened = {}
    for rule in sorted(set(rules), key=lambda rule: (len(rule.text), rule.line)):
        text = rule.text
        for name, explanation, listed_as in explained:
            if name in text and explanation in text:
                reference = "" if listed_as == name else f" (see {listed_as})"
                for mark in ".:":
                    text = text.replace(f"{mark} {explanation}", f"{reference}.")
        shortened[rule] = evolve(rule, text=text)
        explained.append((rule.name, text, rule.name))
        if named := _NAMED_TEXT.fullmatch(text):
            explained.append((named["name"], named["explanation"], rule.name))
    return shortened
