"""Numbers as players write them. Scores and points are both integers in score units: 1 pt is 1,000."""

import re
import unicodedata
from decimal import Decimal

from rules.i18n import gettext as _
from rules.refusal import Refusal

POINT = 1000
TENTH = 100
STICK = 1000

# NFKC leaves these alone: the marks that people use for minus, and characters that nobody sees.
_TYPED = str.maketrans(dict.fromkeys("−ー▲△▼‐‒–—―", "-") | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff±", ""))
_NUMBER = re.compile(r"([+-]?) ?((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{0,20})?|\.\d{1,20})", re.ASCII)


def read_number(text: str) -> Decimal:
    """
    >>> read_number("▲１,２００"), read_number("+080")
    (Decimal('-1200'), Decimal('80'))
    """
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(_TYPED).strip())
    if not match:
        raise Refusal(_("“%(text)s” is not a number.") % {"text": text[:40]})
    return Decimal(match[1] + match[2].replace(",", ""))


def read_integer(text: str) -> int:
    number = read_number(text)
    if number % 1:
        raise Refusal(_("“%(text)s” is not a whole number.") % {"text": text})
    return int(number)


def read_points(text: str) -> int:
    """
    >>> read_points("−45.2")
    -45200
    """
    units = read_number(text) * POINT
    if units % TENTH:
        raise Refusal(_("“%(text)s” is finer than 0.1 pt.") % {"text": text})
    return int(units)


def in_points(units: int) -> Decimal:
    """
    >>> print(in_points(45200), in_points(-20000))
    45.2 -20
    """
    return Decimal(units) / POINT


def write_number(number: int | Decimal, *, plus: bool = False, decimals: str = "") -> str:
    """With thousands commas, and the reader's own minus: ▲ in Japanese."""
    sign = _("−") if number < 0 else "+" if plus and number > 0 else ""
    return f"{sign}{abs(number):,{decimals}}"


def write_points(units: int, *, tenths: bool = False) -> str:
    """
    >>> write_points(1197000), write_points(-45200), write_points(60000, tenths=True)
    ('+1,197', '−45.2', '+60.0')
    """
    return write_number(in_points(units), plus=True, decimals=".1f" if tenths else "")
