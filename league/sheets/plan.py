"""What importing a file would do, worked out without changing anything."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from league.models import NightChips, Session
from league.models.play import MAX_LABEL_LENGTH
from league.people.directory import Directory
from league.play.entry import Entry
from league.play.storing import GapRefusal, settle_entry
from league.sheets.matching import match_stored
from league.sheets.placing import Placing
from league.sheets.reading.choices import Reading
from league.sheets.reading.games import Heading, SheetChips, SheetGame
from league.sheets.reading.lines import Remark
from league.sheets.reading.sheet import Sheet, read_sheet
from rules.numbers import write_points
from rules.refusal import Refusal
from rules.values import Rules
from scoring.checks import check_chips, describe_gap, gap_of
from scoring.settlement import SeatResult


@dataclass(frozen=True, slots=True)
class Options:
    rules_key: str | None = None  # for games that name none; by default, their season's
    date_order: str | None = None
    accept_gaps: bool = False
    skip_invalid: bool = False


@dataclass(frozen=True, slots=True)
class PlannedGame:
    source: SheetGame
    entry: Entry  # newcomers have the directory's provisional ids
    session: Session
    rules: Rules


@dataclass(frozen=True, slots=True)
class PlannedChips:
    source: SheetChips
    session: Session
    rules: Rules


@dataclass(slots=True)
class Plan:
    sheet: Sheet
    options: Options
    directory: Directory
    placing: Placing
    invalid: list[list[Remark]]  # the problems of each game that cannot be stored
    notes: list[Remark]
    games: list[PlannedGame] = field(default_factory=list)
    chip_counts: list[PlannedChips] = field(default_factory=list)
    newcomers: list[str] = field(default_factory=list)
    already_there: int = 0
    differing: int = 0
    refused_gaps: int = 0
    outside_race: Counter[int] = field(default_factory=Counter)  # by season, games with another number of players

    @property
    def problems(self) -> list[Remark]:
        return [problem for game in self.invalid for problem in game]


def plan_import(data: bytes, options: Options) -> Plan:
    directory = Directory()
    sheet = read_sheet(data, directory.id_of, Reading(date_order=options.date_order))
    placing = Placing(sheet, options.rules_key)
    plan = Plan(sheet, options, directory, placing, list(sheet.invalid), sheet.notes + placing.notes)
    _plan_games(plan)
    _plan_chip_counts(plan)
    named = [game.source.names for game in plan.games] + [count.source.names for count in plan.chip_counts]
    plan.newcomers = directory.unknown(name for names in named for name in names)
    return plan


def _plan_games(plan: Plan) -> None:
    entries = [
        Entry(tuple(map(plan.directory.id_of, game.names)), game.game, game.gap_reason) for game in plan.sheet.games
    ]
    there, differing = match_stored([(game.heading, entries[at]) for at, game in enumerate(plan.sheet.games)])
    plan.already_there, plan.differing = len(there), len(differing)
    for position, (game, entry) in enumerate(zip(plan.sheet.games, entries, strict=True)):
        if position in differing:
            cause = _("It differs from the stored game with this date, label and players, which was left as it is.")
            plan.notes.append(_about(game.heading, cause))
        elif position not in there:
            try:
                plan.games.append(_plan_game(plan, game, entry))
            except Refusal as refusal:
                plan.invalid.append([_about(game.heading, refusal)])
                plan.refused_gaps += isinstance(refusal, GapRefusal)


def _plan_game(plan: Plan, game: SheetGame, entry: Entry) -> PlannedGame:
    if len(game.heading.label) > MAX_LABEL_LENGTH:
        raise Refusal(_("A game's label can have up to %(limit)d characters.") % {"limit": MAX_LABEL_LENGTH})
    session, rules = plan.placing.place(game.heading)
    plan.placing.check_open(session.date)
    agreed = session.as_agreed(rules)
    if game.status in ("pending", "voided"):
        entry = replace(entry, pending=True, gap_reason="" if game.status == "pending" else entry.gap_reason)
    unexplained_gap = gap_of(game.game, agreed) and not (entry.pending or entry.gap_reason)
    if unexplained_gap and game.game.scores and sum(game.game.scores) * 100 == rules.table_total:
        raise Refusal(_("The scores seem to be in hundreds. Write them in full, such as 35200."))
    if unexplained_gap and plan.options.accept_gaps:
        entry = replace(entry, gap_reason=_("Accepted on import"))
    plan.notes += _doubts(game, settle_entry(entry, agreed))
    if unexplained_gap:
        accepted = _("%(gap)s The gap is accepted.") % {"gap": describe_gap(game.game, agreed)}
        plan.notes.append(_about(game.heading, accepted))

    season = plan.placing.season_on(session.date)
    if season.closing:
        plan.notes.append(_about(game.heading, _("The season is closed, so the game is kept outside the race.")))
    if session.in_race and rules.players != plan.placing.current_rules[season.rule_set.key].players:
        plan.outside_race[season.year] += 1
    return PlannedGame(game, entry, session, rules)


def _doubts(game: SheetGame, results: Sequence[SeatResult]) -> Iterator[Remark]:
    """What can be stored, but may not be what the sheet's keeper meant."""
    for seat, (name, line, result) in enumerate(zip(game.names, game.lines, results, strict=True)):
        if "points" in line.cells and game.stated_points(seat) != result.game_points:
            message = _("The file gives %(name)s %(stated)s points, but the score gives %(points)s, which is used.")
            values = {"name": name, "stated": line.cells["points"][:40], "points": write_points(result.game_points)}
            yield Remark(line.row, message % values)
        if result.penalty > 0:
            message = _("The penalty of %(name)s is above zero, so it adds points. A deduction is written like -20.")
            yield Remark(line.row, message % {"name": name})


def _plan_chip_counts(plan: Plan) -> None:
    by_session: dict[tuple[object, int], dict[int, int]] = defaultdict(dict)
    for day, pk, member, chips in NightChips.objects.values_list("session__date", "session", "member", "chips"):
        by_session[day, pk][member] = chips
    stored = Counter((day, frozenset(count.items())) for (day, _pk), count in by_session.items())
    for count in plan.sheet.chip_counts:
        heading = count.heading
        held = zip(map(plan.directory.id_of, count.names), count.chips, strict=True)
        key = (heading.date, frozenset((member, chips) for member, chips in held if chips))
        try:
            session, rules = plan.placing.place(heading)
            check_chips(list(count.chips), session.as_agreed(rules))
            if not stored[key]:
                plan.placing.check_open(heading.date)
        except Refusal as refusal:
            plan.invalid.append([_about(heading, refusal)])
            continue
        if stored[key]:
            stored[key] -= 1
        elif (session.date, session.pk) in by_session:
            plan.notes.append(_about(heading, _("The session has another chip count, which was left as it is.")))
        elif any(count.chips):
            plan.chip_counts.append(PlannedChips(count, session, rules))


def _about(heading: Heading, cause: object) -> Remark:
    where = _("%(date)s, game %(label)s") % {"date": heading.date, "label": heading.label[:MAX_LABEL_LENGTH]}
    return Remark(heading.row, f"{where if heading.label else heading.date}: {cause}")
