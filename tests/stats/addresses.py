from tests.addresses import READERS, Address

ADDRESSES = [
    Address("member", READERS, ("member",)),
    Address("rankings", READERS),
]
