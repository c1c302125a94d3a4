"""Pronouns. The app's own sentences are written for a man, and reworded for anyone else."""

import re

from attrs import frozen

# A capital in the middle of a sentence belongs to a name, which is left alone.
_MASCULINE = re.compile(r"(?:(?:^|(?<=[.:?] ))(?:He|His)|(?<![\w-])(?:he|his|him))(?![\w-])")


@frozen
class Pronouns:
    """The words that stand for someone, each under its masculine form."""

    he: str
    him: str
    his: str

    def reword(self, text: str) -> str:
        """Returns a sentence about a man with these pronouns in place of his."""
        return text if self is HE else _MASCULINE.sub(self._replacement, text)

    def _replacement(self, match: re.Match[str]) -> str:
        word = {"he": self.he, "him": self.him, "his": self.his}[match[0].lower()]
        return word.capitalize() if match[0].istitle() else word


HE = Pronouns("he", "him", "his")
SHE = Pronouns("she", "her", "her")
IT = Pronouns("it", "it", "its")
