"""Types for command-line options."""

from argparse import ArgumentTypeError
from collections.abc import Callable


def number_from(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"{text} is outside {low} to {high}")
        return int(text)

    return number


port_number = number_from(0, 65535)
