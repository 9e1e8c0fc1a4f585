from tests.addresses import READERS, Address

ADDRESSES = [
    Address("ceremony", READERS, ("year",)),
    Address("certificates", READERS, ("year",)),
    Address("hall_of_fame", READERS),
    Address("season_report", READERS, ("year",)),
]
