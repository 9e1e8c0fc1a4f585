from tests.addresses import ORGANIZERS, Address

ADDRESSES = [
    Address("year_end", ORGANIZERS, ("year",)),
]
