from tests.addresses import ORGANIZERS, Address

ADDRESSES = [
    Address("people", ORGANIZERS),
    Address("person", ORGANIZERS, ("member",)),
]
