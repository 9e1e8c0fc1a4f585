from tests.addresses import READERS, Address

ADDRESSES = [
    Address("member", READERS, ("member",)),
    Address("member_opponents", READERS, ("member",)),
    Address("rankings", READERS),
    Address("months", READERS),
    Address("head_to_head", READERS),
    Address("records", READERS),
]
