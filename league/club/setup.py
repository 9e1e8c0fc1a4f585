"""The secret link that opens set-up, until the club has an admin."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from league.models import Account, Club


def admin_exists() -> bool:
    return Account.objects.filter(is_superuser=True, is_active=True).exists()


def set_up_path() -> str:
    return reverse("set_up", args=[_secret()])


def opens_set_up(secret: str) -> bool:
    return constant_time_compare(secret, _secret()) and not admin_exists()


def set_up_notice(address: str) -> list[str]:
    """The lines for a starting server to print."""
    if admin_exists():
        return []
    return [_("Set up your club at this secret link: %(link)s") % {"link": address + set_up_path()}]


def _secret() -> str:
    # Set-up names the club, so the used link does not wake again if the club ever loses its admins.
    return salted_hmac("set-up", Club.load().name, algorithm="sha256").hexdigest()[:32]
