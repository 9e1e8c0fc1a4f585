from tests.addresses import READERS, Address

ADDRESSES = [Address("calculator", READERS)]
