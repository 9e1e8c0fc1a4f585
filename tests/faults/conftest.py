import pytest

from tests.faults.servers import Machine


@pytest.fixture
def machine(transactional_db, club, tmp_path):
    return Machine(tmp_path / "machine").on_the_test_database()
