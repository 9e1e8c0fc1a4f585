import re
import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from league.models.people import Member

TOKEN_LENGTH = 40
TOKEN = re.compile(f"[0-9a-f]{{{TOKEN_LENGTH}}}")


def digest_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


class SecretLink(models.Model):
    """The token is never stored. It is worked out again from the secret key, so a live link can be shown again."""

    nonce = models.CharField(max_length=32)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    def issue(self, lifetime: timedelta) -> None:
        self.nonce = secrets.token_hex(16)
        self.digest = digest_of(self.token)
        self.expires_at = timezone.now() + lifetime
        self.save()

    @property
    def token(self) -> str:
        return salted_hmac("link", f"{self.nonce} {self.bound_to()}", algorithm="sha256").hexdigest()[:TOKEN_LENGTH]

    @property
    def is_live(self) -> bool:
        return timezone.now() < self.expires_at and digest_of(self.token) == self.digest

    def bound_to(self) -> str:
        """The link dies when this changes."""
        return ""


class Invitation(SecretLink):
    """Lets anyone claim a free name or add one. The club has at most one."""


class PersonalLink(SecretLink):
    """Signs one plain member in, once."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="links")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member"], name="one_link_for_a_member"),)

    def bound_to(self) -> str:
        return self.member.account.get_session_auth_hash() if self.member.account else ""
