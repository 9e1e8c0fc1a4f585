"""One member's period, read once. For the whole club, `league.stats.figures` has the database add up the same."""

from collections import Counter, defaultdict

from league.models import Season, Yakuman
from league.stats.figures import Figures, streaks_in
from league.stats.period import PLAYED_ORDER, Period
from league.stats.trend import Days

_OF_SEAT = ("pk", "date", "wind", "place", "score", "busted", "race_points", "game_points", "chips", "shugi")
_OF_GAME = ("hanchan_id", "hanchan__seats_known", "hanchan__live")


class Career:
    """A member has few enough games that adding them up here is quicker than composing a query for each figure."""

    def __init__(self, period: Period) -> None:
        self.period = period
        seats = period.seats().order_by(*PLAYED_ORDER)
        self.seats = list(seats.values_list(*_OF_SEAT, *_OF_GAME, named=True))
        self.places = [seat.place for seat in self.seats]
        self.night_chips = list(period.night_chips().values_list("session__date", "race_points", "chips"))
        by_id, hands = {seat.pk: seat for seat in self.seats}, Yakuman.objects.filter(seat__member=period.member)
        self.yakuman = [(hand, by_id[hand.seat_id]) for hand in hands if hand.seat_id in by_id]
        self.yakuman.sort(key=lambda won: (won[1].date, won[0].pk), reverse=True)

    def figures(self) -> Figures:
        seats, players, places = self.seats, self.period.players, Counter(self.places)
        scored = [seat for seat in seats if seat.score is not None]
        scores, seated = [seat.score for seat in scored], [seat for seat in scored if seat.hanchan__seats_known]
        top_two, above_zero = places[1] + places[2], sum(seat.game_points > 0 for seat in seats)
        figures = {
            "games": len(seats),
            "points": sum(seat.race_points for seat in seats) + sum(points for _, points, _ in self.night_chips),
            "places": sum(self.places),
            **{f"place_{place}": places[place] for place in range(1, players + 1)},
            "top_two": top_two,
            "not_last": len(seats) - places[players],
            "wins": top_two if self.period.season.win_rate == Season.WinRate.TOP_TWO else above_zero,
            "scored": len(scored),
            "seated": len(seated),
            "busts": sum(seat.busted for seat in seats),
            "chips": sum(seat.chips for seat in seats) + sum(chips for _, _, chips in self.night_chips),
            "shugi": sum(seat.shugi for seat in seats),
            "yakuman": len(self.yakuman),
            "yakuman_points": sum(self.period.season.yakuman_points(hand.keys) for hand, _seat in self.yakuman),
            **streaks_in(self.places, players),
        }
        if scores:
            figures |= {"scores": sum(scores), "best_score": max(scores), "worst_score": min(scores)}
        for wind in range(players):
            there = [seat for seat in seated if seat.wind == wind]
            figures[f"games_at_{wind}"] = len(there)
            figures[f"places_at_{wind}"] = sum(seat.place for seat in there)
            figures[f"points_at_{wind}"] = sum(seat.game_points for seat in there)
        return figures

    def days(self) -> Days:
        """Those with a game or a chip count, oldest first."""
        days: Days = defaultdict(Counter)
        for seat in self.seats:
            day = days[seat.date]
            day["games"] += 1
            day["points"] += seat.race_points
            day["places"] += seat.place
        for night, points, _chips in self.night_chips:
            days[night]["points"] += points
        return dict(sorted(days.items()))
