"""Storing a plan: everything or nothing."""

from dataclasses import replace
from functools import cache

from league.models import Account, Hanchan, Revision, Session
from league.models.club import writing
from league.play.chips import count_chips
from league.play.games import NewGame, record_games
from league.play.sessions import save_session
from league.sheets.plan import Plan
from league.sheets.reading.lines import list_remarks
from rules.models import RuleSet, RuleVersion
from rules.refusal import Refusal
from rules.values import Rules


def store_plan(plan: Plan, by: Account | None) -> list[Hanchan]:
    """Make the plan in the same `writing`, so that nobody stores one of its games in between."""
    if plan.invalid and not plan.options.skip_invalid:
        raise Refusal(list_remarks(plan.problems))
    with writing():
        plan.directory.add(plan.newcomers, plan.sheet.stand_ins)
        _open_sessions(plan, by)
        id_of = plan.directory.id_of

        @cache
        def version(key: str, rules: Rules) -> RuleVersion:
            return _version_with(plan.placing.rule_sets[key], rules)

        for count in plan.chip_counts:
            chips = dict(zip(map(id_of, count.source.names), count.source.chips, strict=True))
            count_chips(count.session, chips, version(count.session.rule_set.key, count.rules))
        games = [
            NewGame(
                game.session,
                replace(game.entry, players=tuple(map(id_of, game.source.names))),
                game.source.heading.label,
                version(game.session.rule_set.key, game.rules),
                voided=game.source.status == Hanchan.Status.VOIDED,
            )
            for game in plan.games
        ]
        return record_games(games, by, Revision.Action.IMPORTED)


def _open_sessions(plan: Plan, by: Account | None) -> None:
    """With the seasons and rule sets that they need, and no others."""
    sessions: list[Session] = [game.session for game in plan.games] + [count.session for count in plan.chip_counts]
    seasons = [plan.placing.seasons[year] for year in sorted({session.year for session in sessions})]
    keys = [season.rule_set.key for season in seasons] + [session.rule_set.key for session in sessions]
    for key in dict.fromkeys(keys):
        rule_set = plan.placing.rule_sets[key]
        rule_set.save()
        rule_set.revise(plan.placing.current_rules[key])
    for season in seasons:
        season.save()
    for session in sessions:
        if session.pk is None:
            save_session(session, by)


def _version_with(rule_set: RuleSet, rules: Rules) -> RuleVersion:
    """A version with these settings. The rules of the club's new games stay as they are."""
    versions = (rule_set.version, *rule_set.versions.all())
    return next((version for version in versions if version.rules == rules), None) or rule_set.add_version(rules)
