from tests.addresses import READERS, Address

ADDRESSES = [
    Address("compare_rules", READERS, ("rule_set", "other_rule_set")),
    Address("rule_book", READERS),
    Address("rules", READERS, ("rule_set",)),
]


def furnish(things, players):
    return {"rule_set": "dame", "other_rule_set": "kandaimae"}
