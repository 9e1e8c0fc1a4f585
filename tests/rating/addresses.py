from tests.addresses import READERS, Address

ADDRESSES = [
    Address("member_rating", READERS, ("member",)),
    Address("rating", READERS),
]
