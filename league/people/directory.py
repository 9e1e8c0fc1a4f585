"""Finding many members by name or alias, and adding those who are new."""

from collections.abc import Iterable

from league.models import Alias, Member
from league.people.names import clean_name, name_key


class Directory:
    def __init__(self) -> None:
        self._ids = dict(Alias.objects.values_list("key", "member")) | dict(Member.objects.values_list("key", "pk"))

    def id_of(self, name: str) -> int:
        """The member's id. An unknown name gets a negative one, the same for all its spellings, until it is added."""
        return self._ids.setdefault(name_key(name), -len(self._ids) - 1)

    def unknown(self, names: Iterable[str]) -> list[str]:
        """The first spelling of each name that is nobody's."""
        found: dict[int, str] = {}
        for name in names:
            found.setdefault(self.id_of(name), clean_name(name))
        return [name for member, name in found.items() if member < 0]

    def add(self, names: Iterable[str], stand_ins: Iterable[str] = ()) -> None:
        """Make members of the unknown names. Call it in the same `writing` that the directory was made in."""
        shared = set(map(name_key, stand_ins))
        added = Member.objects.bulk_create(
            Member(name=name, key=name_key(name), stand_in=name_key(name) in shared) for name in self.unknown(names)
        )
        self._ids |= {member.key: member.pk for member in added}
