from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from league.people.names import MAX_NAME_LENGTH, clean_name, name_key

# Joining makes up a username that starts so. Nobody types it.
JOINED_PREFIX = "joined-"


class Account(AbstractUser):
    """A way to sign in. A superuser is an admin."""

    is_organizer = models.BooleanField(
        _("organizer"),
        default=False,
        help_text=_("Can correct any game, accept gaps and run the year end."),
    )
    sign_outs = models.PositiveIntegerField(default=0, editable=False)
    # The digest of the ticket in the form that last signed it in without a password.
    receipt = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    def __str__(self) -> str:
        return self.member.name if hasattr(self, "member") else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_staff = self.is_superuser  # Django admin is for admins alone
        if self.pk and (stored := Account.objects.filter(pk=self.pk).first()):
            self.sign_outs = stored.sign_outs
            gains_role = self.is_superuser > stored.is_superuser or self.is_organizer > stored.is_organizer
            if gains_role or self.is_active < stored.is_active:
                self.sign_out_everywhere()
        super().save(*args, **kwargs)

    @property
    def has_role(self) -> bool:
        return self.is_organizer or self.is_superuser

    def sign_out_everywhere(self) -> None:
        Account.objects.filter(pk=self.pk).update(sign_outs=models.F("sign_outs") + 1, receipt="")
        self.refresh_from_db(fields=["sign_outs", "receipt"])

    def get_session_auth_hash(self) -> str:
        """Sign-ins and personal links last while this stays the same. With no password, they also need a member."""
        stands = self.has_usable_password() or hasattr(self, "member")
        return salted_hmac("sign-in", f"{self.password} {self.sign_outs} {stands}", algorithm="sha256").hexdigest()


class Named(models.Model):
    """Members' names and aliases share one space: a spelling finds at most one member."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    key = models.TextField(unique=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = clean_name(self.name)
        self.key = name_key(self.name)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        key = name_key(self.name)
        if self.name and not key:
            raise ValidationError({"name": _("Enter a name that can be seen.")})
        holders: list[Named] = [*Member.objects.filter(key=key), *Alias.objects.filter(key=key)]
        for holder in holders:
            if holder != self:
                owner = holder.member if isinstance(holder, Alias) else holder
                raise ValidationError({"name": _("That name already belongs to %(member)s.") % {"member": owner}})


class Member(Named):
    reading = models.CharField(_("reading"), max_length=60, blank=True, help_text=_("In kana, to find the name by."))
    active = models.BooleanField(
        _("active"),
        default=True,
        help_text=_("Turn off for someone who has left. Their games and awards stay."),
    )
    stand_in = models.BooleanField(
        _("shared stand-in name"),
        default=False,
        help_text=_("A name that several stand-ins share is never ranked, wins nothing and owes no fee."),
    )
    account = models.OneToOneField(Account, models.SET_NULL, null=True, blank=True, verbose_name=_("account"))

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        ordering = ("name",)

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if not self.active or self.has_role:
            self.links.all().delete()  # or they would wake when this is taken back

    def get_absolute_url(self) -> str:
        return reverse("member", args=[self.pk])

    @classmethod
    def called(cls, name: str) -> "Member":
        """The member with this name or alias, however it is spelt, or else an unsaved one."""
        key = name_key(name)
        return cls.objects.filter(models.Q(key=key) | models.Q(aliases__key=key)).first() or cls(name=name)

    @property
    def has_role(self) -> bool:
        return self.account is not None and self.account.has_role


class Alias(Named):
    member = models.ForeignKey(Member, models.CASCADE, related_name="aliases")

    class Meta:
        verbose_name = _("alias")
        verbose_name_plural = _("aliases")
        ordering = ("name",)
