from tests.addresses import ORGANIZERS, Address

ADDRESSES = [
    Address("year_end", ORGANIZERS, ("year",)),
    Address("close_season", ORGANIZERS, ("year",)),
    Address("reopen_season", ORGANIZERS, ("year",)),
    Address("fees", ORGANIZERS, ("year",)),
]
