"""The operations on sessions."""

from datetime import date

from django.utils.translation import gettext as _

from league.models import Account, Season, Session
from league.models.club import writing
from league.models.race import FIRST_YEAR, LAST_YEAR, season_year
from league.play.chips import resettle_chips
from league.play.games import resettle_games
from rules.refusal import Refusal


def check_date(day: date) -> None:
    if not FIRST_YEAR <= season_year(day) <= LAST_YEAR:
        raise Refusal(
            _("%(date)s is outside the seasons %(first)d to %(last)d.")
            % {"date": day.isoformat(), "first": FIRST_YEAR, "last": LAST_YEAR}
        )


def session_on(day: date) -> Session:
    """That day's latest session or, unsaved, the one that its first game would open."""
    stored = Session.objects.select_related("rule_set__current").filter(date=day).first()
    return stored or Session(date=day, rule_set=Season.of_year(season_year(day)).rule_set)


def save_session(session: Session, by: Account | None) -> Session:
    """Open or change a session. Its games follow a change of date, race, rules or uma."""
    check_date(session.date)
    session.as_agreed(session.rule_set.rules)  # refuses impossible uma
    with writing():
        Season.start(session.year)
        before = Session.objects.filter(pk=session.pk).first() if session.pk else None
        session.save()
        if before and _settlement_terms(before) != _settlement_terms(session):
            version = None if before.rule_set_id == session.rule_set_id else session.rule_set.version
            resettle_games(session.games.all(), version, by)
            resettle_chips(session, version)
    return session


def _settlement_terms(session: Session) -> object:
    return session.date, session.in_race, session.rule_set_id, list(session.uma or ())
