"""Rule sets side by side, setting by setting."""

from collections.abc import Sequence
from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from league.rulebook.book import OUR_DEFAULT, Book
from league.rulebook.catalogue import GROUPS


@dataclass(frozen=True)
class Row:
    label: StrOrPromise
    values: list[str]  # empty where the setting does not apply

    @property
    def differs(self) -> bool:
        return len({value.removesuffix(OUR_DEFAULT) for value in self.values}) > 1


def comparison(books: Sequence[Book]) -> list[tuple[StrOrPromise, list[Row]]]:
    groups = []
    for group in GROUPS:
        rows = (Row(setting.label, [book.value(setting.name) for book in books]) for setting in group.settings)
        if in_force := [row for row in rows if any(row.values)]:
            groups.append((group.title, in_force))
    return groups
