import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from rules.numbers import read_integer, read_points, write_points
from rules.refusal import Refusal


@pytest.mark.parametrize("typed", ["-12", "▲12", "△12", "−12", "－１２", "ー12", "ｰ12", "▲ 12", "\u200b-12　"])
def test_every_minus_is_a_minus(typed):
    assert read_integer(typed) == -12


@pytest.mark.parametrize(("typed", "number"), [("080", 80), ("＋２５，０００", 25000), ("±0", 0), ("12.0", 12)])
def test_whole_numbers_are_read_as_written(typed, number):
    assert read_integer(typed) == number


@pytest.mark.parametrize("typed", ["", "-", "--1", "1e3", "NaN", "1,2", "1 2", "1_000", "1.5", "9" * 5000])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal):
        read_integer(typed)


def test_points_go_in_tenths():
    assert read_points("▲45.2") == -45200
    with pytest.raises(Refusal, match="finer than"):
        read_points("45.25")


@given(st.integers(-(10**7), 10**7), st.sampled_from(["ja", "en"]))
def test_written_points_read_back(tenths, language):
    with translation.override(language):
        assert read_points(write_points(tenths * 100)) == tenths * 100


def test_japanese_writes_minus_as_a_triangle():
    with translation.override("ja"):
        assert write_points(-45200) == "▲45.2"
