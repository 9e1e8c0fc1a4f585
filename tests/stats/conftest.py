"""A club small enough to work out by hand.

Season 2025, as the scores (in thousands) and game points of 佐藤, 鈴木, 田中 and 伊藤:

    game  date     rules      佐藤          鈴木          田中          伊藤
    1     10 Apr   dame       E 40  +50    S 30  +10    W 20  −20    N 10  −40
    2     10 Apr   dame       S 62  +72    E 25   +5    W 15  −25    N −2  −52   佐藤's 大三元 off 伊藤: 20 pt
    3      3 May   dame       W 10  −40    E 45  +55    S 25   +5    N 20  −20
    4      3 May   points         +46           +8          −18          −36
    5      7 Jun   kandaimae  E 30  +10    S 20  −20    W 40  +50    N 10  −40

In game 5 佐藤 wins 2 chips from 鈴木 and 田中 has a penalty of 10. That night 佐藤 also wins 3 chips from 伊藤.
A chip is 2 pt and counts in the race. On 1 July, outside the race, they finish 伊藤, 田中, 鈴木, 佐藤.
"""

import pytest

from league.play.chips import count_chips
from scoring.game import SeatFacts, WonBy, YakumanWin
from tests.factories import make_session, play


@pytest.fixture
def games(players):
    sato, suzuki, tanaka, ito = players
    april, may, june = make_session("2025-04-10"), make_session("2025-05-03"), make_session("2025-06-07", "kandaimae")
    fifth = (
        SeatFacts(30000, chips=2),
        SeatFacts(20000, chips=-2),
        SeatFacts(40000, penalty=-10000, penalty_reason="Late"),
        10000,
    )
    daisangen = YakumanWin(1, ("daisangen",), WonBy.RON, 3)
    # May is entered before April, so that the order of entry is not the order of play.
    played = {
        3: play(may, [suzuki, tanaka, sato, ito], (45000, 25000, 10000, 20000)),
        4: play(may, players, [SeatFacts(points=1000 * points) for points in (46, 8, -18, -36)]),
        1: play(april, players),
        2: play(april, [suzuki, sato, tanaka, ito], (25000, 62000, 15000, -2000), yakuman=[daisangen]),
        5: play(june, players, fifth),
    }
    count_chips(june, {sato.pk: 3, ito.pk: -3})
    play(make_session("2025-07-01", in_race=False), players[::-1])
    return played
