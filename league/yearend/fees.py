"""Who owes the season's fee, and who has paid it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.models import Account, FeePayment, Member, Season
from league.models.club import writing
from league.people.merging import merged_into
from league.people.search import kana_order
from league.race.standings import Race
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Payer:
    member: int
    name: str
    payment: FeePayment | None


class FeeList:
    """People go by today's names, since it is they who are asked for the money."""

    def __init__(self, race: Race) -> None:
        season, owing = race.season, _owing(race)
        payments = {each.member_id: each for each in FeePayment.objects.filter(season__year=season.year)}
        members = Member.objects.filter(pk__in=owing | payments.keys())
        payers = [Payer(member.pk, member.name, payments.get(member.pk)) for member in sorted(members, key=kana_order)]
        self.owing = [payer for payer in payers if payer.member in owing]
        self.to_refund = [payer for payer in payers if payer.member not in owing]
        self.paid = len(owing & payments.keys())
        self.fund = len(owing) * season.fee
        self.collected = self.paid * season.fee
        self.outstanding = self.fund - self.collected


def mark_fee(year: int, member_id: int, paid: bool, by: Account | None) -> None:
    """Say what holds, rather than flip it: a second tap, or a second organizer's, changes nothing."""
    with writing():
        member = Member.objects.filter(pk=member_id).first() or merged_into(member_id)
        if member is None:
            raise Refusal(_("This member has just been merged or deleted."))
        payment = member.fee_payments.filter(season__year=year)
        if not paid:
            payment.delete()
        elif not payment.exists():
            season = Season.start(year)
            if member.pk not in _owing(Race(season)):
                raise Refusal(_("%(member)s does not owe this season's fee.") % {"member": member})
            member.fee_payments.create(season=season, by=str(by or ""))


def _owing(race: Race) -> set[int]:
    return {race.member_now(row) for row in race.owing_fee}
