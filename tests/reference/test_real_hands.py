"""Real winning hands, with the value that they were paid."""

from pathlib import Path

from tests.factories import read_lines
from tests.reference.data import FOLDER, needs_data
from tests.scoring.written_hands import worked_out


@needs_data
def test_every_hand_has_its_published_value():
    hands = read_lines(Path(FOLDER, "hands.jsonl"))
    assert hands
    for hand in hands:
        found = worked_out(hand)
        assert {key: found[key] for key in hand["expected"]} == hand["expected"], hand["id"]
