from league.joining.invitations import invite
from league.joining.links import make_link
from tests.addresses import ANYONE, MEMBERS, ORGANIZERS, Address

ADDRESSES = [
    Address("change_password", ORGANIZERS),
    Address("invitation", ORGANIZERS),
    Address("join", ANYONE, status=(404,)),
    Address("make_link", ORGANIZERS, ("member",), post={}),
    Address("new_phone", MEMBERS),
    Address("personal_link", ANYONE, status=(404,)),
    Address("sign_out_everywhere", ORGANIZERS, ("member",), post={}),
    Address("undo_claim", ORGANIZERS, ("member",), post={}),
    Address("withdraw_invitation", ORGANIZERS, post={}),
]


def furnish(things, players):
    invite(1)
    make_link(players[1])
    return {}
