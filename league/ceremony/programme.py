"""The awards in the order of the ceremony, worded so that none gives a later one away."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.race import awards
from league.race.awards import Award, Reason
from league.race.board import Card, cards_of
from league.race.standings import Race

PODIUM = (awards.THIRD, awards.SECOND, awards.FIRST)
ORDER = (awards.BEST_WIN_RATE, awards.BEST_TOP_RATE, awards.MOST_PLAYED, awards.BOOBY, awards.YAKUMAN_KING, *PODIUM)


@dataclass(frozen=True, slots=True)
class Act:
    key: str
    card: Card
    tile: str
    reason: str
    prize: str


def programme(race: Race) -> list[Act]:
    given = [award for award in ORDER if race.outcome(award).reason != Reason.SWITCHED_OFF] if race.ranked else []
    return [
        Act(
            award.key,
            card,
            card.tile or "壱弐参"[award.position - 1],
            _discreet_reason(race, award, card),
            race.season.prizes.get(award.key, ""),
        )
        for award, card in zip(given, cards_of(race, *given), strict=True)
    ]


def _discreet_reason(race: Race, award: Award, card: Card) -> str:
    reason = race.outcome(award).reason
    if reason == Reason.RANK_SKIPPED:
        return _("A higher place is shared, so this one is skipped.")
    if reason == Reason.FROM_BOTTOM and (card.winners[0].rank or 0) <= len(PODIUM):
        return _("Second from the bottom.")
    return card.reason
