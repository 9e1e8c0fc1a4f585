from tests.addresses import ORGANIZERS, Address
from tests.factories import make_members

ADDRESSES = [
    Address("people", ORGANIZERS),
    Address("person", ORGANIZERS, ("member",)),
    Address("choose_merge", ORGANIZERS, ("member",)),
    Address("merge", ORGANIZERS, ("member", "double")),
]


def furnish(things, players):
    (double,) = make_members("すずき")
    return {"double": double.pk}
