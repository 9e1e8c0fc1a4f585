"""The names and values in one line of chat."""

import re
from collections.abc import Collection
from typing import NamedTuple

from league.sheets.reading.cells import is_game_label, is_wind

_NUMBER = r"[-+−ー▲△▼‐–—―±]?\d+(?:,\d{3})*(?:\.\d+)?(?:点|本|pts?|p)?"
_VALUE = re.compile(_NUMBER)
_GLUED = re.compile(rf"(\D+?)({_NUMBER})")
_SEPARATOR = re.compile(r"[\s、。;/|:=→!\"]+|,(?!\d{3}(?!\d))|(?<!\d),")
_ASIDE = re.compile(
    r"(?<=[\d点]) ?\([^()]{0,20}\)|\b(?:game|hanchan) ?#?\d+\b|【[^【】]{0,20}】|\b\d\d?:\d\d\b|\d{4}/\d\d?/\d\d?",
    re.IGNORECASE,
)
_PLACE = re.compile(r"^[1-4](?:[位着]|st$|nd$|rd$|th$|[.)]$)")
_LONE_SIGN = re.compile(r"(?<=\s)([-+−▲△]) (?=\d)")
_ENDS_IN_KANA = re.compile(r"[ぁ-ゖァ-ヺ]$")


class Pair(NamedTuple):
    name: str
    value: str
    wind: str


def sure_names(text: str, pairs: list[Pair]) -> set[str]:
    """Those that a game's line spells beyond doubt. They settle Ken2352 and ルビー120 on other lines."""
    if len(pairs) < 3:
        return set()
    return {name for name, value, _wind in pairs if not (name.endswith("ー") and name + value in text)}


def read_pairs(text: str, names: Collection[str] = ()) -> list[Pair]:
    """
    >>> [pair[:2] for pair in read_pairs("終局 佐藤ー12 Ken2 35,200、ルビー300 です")]
    [('佐藤', 'ー12'), ('Ken2', '35,200'), ('ルビー', '300')]
    """
    split = _SEPARATOR.split(_LONE_SIGN.sub(r"\1", _ASIDE.sub(" ", text)))
    tokens = [token for each in split if (token := _PLACE.sub("", each)) and not is_game_label(token)]
    found: list[tuple[list[str], str]] = []
    words: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if _VALUE.fullmatch(token) and (words or not _VALUE.fullmatch(following) or not token.startswith("0")):
            if words:
                found.append((words, token))
            words = []
        elif not _VALUE.fullmatch(following) and (glued := _unglue(token, names)):
            for name, value in glued:
                found.append(([*words, name], value))
                words = []
        else:
            words.append(token)
    return [_pair(words, value, names, found[1:] if at == 0 else None) for at, (words, value) in enumerate(found)]


def _pair(words: list[str], value: str, names: Collection[str], rest: list[tuple[list[str], str]] | None) -> Pair:
    """`rest` is given for a line's first name, before which may stand a sender or a word such as 終局."""
    wind = next((word for word in words[:-1] if is_wind(word) and not word.isascii()), "")
    if wind:
        words = words[words.index(wind) + 1 :]
    elif rest is not None:
        known = [count for count in (3, 2) if " ".join(words[-count:]) in names]
        words = words[-(known[0] if known else min((len(others) for others, _value in rest), default=1)) :]
    return Pair(" ".join(words), value, wind)


def _unglue(token: str, names: Collection[str]) -> list[tuple[str, str]]:
    for cut in range(min(len(token) - 1, 40), 0, -1):
        if token[:cut] in names and _VALUE.fullmatch(token, cut):
            return [(token[:cut], token[cut:])]
    pairs, at = [], 0
    while match := _GLUED.match(token, at):
        name, value = match.groups()
        lengthens = value.startswith("ー") and _ENDS_IN_KANA.search(name) and name not in names
        pairs.append((name + "ー", value[1:]) if lengthens else (name, value))
        at = match.end()
    # 明日19時 is chatter, but a whole game written without spaces may have a word after it.
    return pairs if at == len(token) or len(pairs) >= 4 else []
