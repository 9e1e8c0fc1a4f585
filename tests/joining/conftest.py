import pytest

from league.joining.invitations import invite
from league.joining.sharing import path_of
from tests.joining.phones import joined


@pytest.fixture
def invitation(players):
    """The address of a live invitation."""
    return path_of(invite(1))


@pytest.fixture
def sato(invitation, players):
    """The phone of 佐藤, who joined with the invitation."""
    phone = joined(invitation, "佐藤")
    players[0].refresh_from_db()
    return phone
