"""Small pieces of English: articles, lists and numbers."""

from collections.abc import Sequence

_NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)


def with_article(words: str) -> str:
    article = "an" if words[:1].upper() in "AEIOU" else "a"
    return f"{article} {words}"


def capitalised(words: str) -> str:
    """Returns the words with a capital first letter, and the rest as they were."""
    return words[:1].upper() + words[1:]


def number_word(number: int) -> str:
    """Returns a number as prose writes it: in letters up to twelve."""
    return _NUMBER_WORDS[number] if 0 <= number < len(_NUMBER_WORDS) else str(number)


def listed(phrases: Sequence[str]) -> str:
    """Returns the phrases as an English list, with semicolons if any has a comma."""
    if not phrases:
        return ""
    *leading, last = phrases
    if not leading:
        return last
    separator = ";" if any("," in phrase for phrase in phrases) else ","
    text = f"{separator} ".join(leading)
    if len(leading) > 1 or separator == ";" or any(" and " in phrase for phrase in phrases):
        text += separator
    return f"{text} and {last}"


def in_sentence(name: str) -> str:
    """Returns a name as it stands within a sentence, where "The Gorejaws" has a small "the"."""
    article, space, rest = name.partition(" ")
    return f"{article.lower()} {rest}" if space and article in ("The", "A", "An") else name
