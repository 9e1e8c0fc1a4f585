import pytest

from tests.factories import make_session
from tests.live.phones import AtTable


@pytest.fixture
def table(as_member, players):
    return AtTable.started(as_member, make_session(), players)


@pytest.fixture
def kandaimae(as_member, players):
    return AtTable.started(as_member, make_session(rules="kandaimae"), players)
