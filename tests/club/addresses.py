from tests.addresses import ANYONE, READERS, Address

ADDRESSES = [
    Address("health", ANYONE),
    Address("language", ANYONE, post={"language": "en"}),
    Address("manifest", ANYONE),
    Address("service_worker", ANYONE),
    Address("more", READERS),
    Address("set_up", ANYONE, ("bad_secret",), status=(404,)),
    Address("sign_in", ANYONE),
    Address("sign_out", ANYONE, post={}),
]
