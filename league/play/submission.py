"""Saving an entry form, with the answers that its user has given to questions."""

from dataclasses import replace
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from league.access import Viewer
from league.models import Hanchan, Session
from league.models.club import writing
from league.people.picker import picked_members
from league.play.entry import Entry
from league.play.forms.entry import EntryForm
from league.play.games import ChangedResend, correct_game, enter_game
from league.play.rights import may_correct, why_not_correct
from league.play.sessions import opened
from league.play.storing import settle_entry
from rules.refusal import Refusal
from scoring.checks import gap_of
from scoring.game import Game


class SeatsInDoubt(Refusal):
    """The seats break a tie, and may be left over from the last game."""


def save_new_game(form: EntryForm, session: Session, viewer: Viewer) -> Hanchan:
    """`session` may be unsaved: it is opened with the game, or not at all."""
    with writing():
        entry, token = _entry(form, viewer), form.cleaned_data["token"]
        session = opened(session, viewer.account)
        separate = "separate" in form.answers
        try:
            return enter_game(session, entry, viewer.account, token=token, even_if_duplicate=separate)
        except ChangedResend as resend:
            if separate:
                return enter_game(session, entry, viewer.account, token=_renewed(token, entry), even_if_duplicate=True)
            return _apply_resend(resend, form, entry, viewer)


def save_correction(form: EntryForm, hanchan: Hanchan, viewer: Viewer) -> Hanchan:
    with writing():
        entry, token = _entry(form, viewer), form.cleaned_data["token"]
        seen = form.cleaned_data["answered_revision" if "correct" in form.answers else "seen_revision"]
        try:
            return correct_game(hanchan, entry, viewer.account, seen_revision=seen, token=token)
        except ChangedResend as resend:
            return _apply_resend(resend, form, entry, viewer)


def _apply_resend(resend: ChangedResend, form: EntryForm, entry: Entry, viewer: Viewer) -> Hanchan:
    if "correct" not in form.answers:
        raise resend
    if not may_correct(viewer, resend.hanchan):
        raise Refusal(why_not_correct(resend.hanchan))
    seen, token = form.cleaned_data["answered_revision"], _renewed(form.cleaned_data["token"], entry)
    return correct_game(resend.hanchan, entry, viewer.account, seen_revision=seen, token=token)


def _renewed(token: UUID, entry: Entry) -> UUID:
    """A token for a used form's new values. It is derived, so that this request too can arrive twice."""
    return uuid5(token, repr(entry))


def _entry(form: EntryForm, viewer: Viewer) -> Entry:
    game = form.game()
    if any(seat.lacks_penalty_reason for seat in form.seats):
        raise Refusal(_("Give a reason for the penalty."))
    entry = Entry(picked_members(form.chosen_players()), game, pending="pending" in form.answers)
    entry = replace(entry, gap_reason=_gap_reason(form, game, viewer))
    settle_entry(entry, form.rules)
    if len(set(game.scores)) < len(game.scores) and not form.cleaned_data["seats_confirmed"]:
        raise SeatsInDoubt(_("Some scores are equal, so the seats matter. Who dealt first?"))
    return entry


def _gap_reason(form: EntryForm, game: Game, viewer: Viewer) -> str:
    if viewer.is_organizer and "accept_gap" in form.answers:
        return str(form.cleaned_data["gap_reason"])
    if form.before and gap_of(form.before.game, form.rules) == gap_of(game, form.rules):
        return form.before.gap_reason  # a gap that was accepted stays accepted while it is the same
    return ""
