from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from league.club.admin import EditAdmin, EditForm
from league.models import Account, Alias, Member
from league.models.people import JOINED_PREFIX
from league.people.editing import why_stays_active
from league.people.names import MAX_NAME_LENGTH, name_key


class AliasFormSet(forms.BaseInlineFormSet[Alias, Member, forms.ModelForm[Alias]]):
    def clean(self) -> None:
        """Each name is checked against the stored ones; this checks the names on the page against each other."""
        super().clean()
        taken = {name_key(self.instance.name)}
        for form in self.forms:
            if (name := form.cleaned_data.get("name")) and not form.cleaned_data.get("DELETE"):
                if name_key(name) in taken:
                    form.add_error("name", _("That name is already on this page."))
                taken.add(name_key(name))


class AliasInline(admin.TabularInline[Alias, Member]):
    model = Alias
    formset = AliasFormSet
    extra = 1


class MemberForm(EditForm[Member]):
    account = forms.ModelChoiceField(
        Account.objects.none(),
        required=False,
        label=_("Account"),
        help_text=_("Only those who sign in need one."),
    )

    def prepare(self) -> None:
        field: Any = self.fields["account"]
        field.queryset = Account.objects.filter(Q(member=None) | Q(pk=self.instance.account_id)).order_by("username")
        field.label_from_instance = Account.get_username

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.instance.active and not data.get("active") and (reason := why_stays_active(data.get("account"))):
            self.add_error("active", reason)
        return data


@admin.register(Member)
class MemberAdmin(EditAdmin[Member]):
    form = MemberForm
    fields = ("name", "reading", "active", "stand_in", "account")
    inlines = (AliasInline,)
    list_display = ("name", "reading", "active", "username")
    list_filter = ("active",)
    list_select_related = ("account",)
    search_fields = ("name", "reading", "aliases__name")

    @admin.display(description=_("account"), ordering="account__username")
    def username(self, member: Member) -> str | None:
        return member.account.username if member.account else None

    def save_related(self, request: HttpRequest, form: MemberForm, formsets: Any, change: bool) -> None:
        """Without its old name, a sheet that is imported again would add the member's games a second time."""
        super().save_related(request, form, formsets, change)
        if change and Member.called(old_name := form.initial["name"]).pk is None:
            form.instance.aliases.create(name=old_name)
            self.message_user(request, _("The old name, %(name)s, is kept as an alias.") % {"name": old_name})

    def must_stay(self, obj: Member) -> bool:
        return obj.seats.exists() or obj.night_chips.exists()


def _is_last_admin(account: Account) -> bool:
    return list(Account.objects.filter(is_superuser=True, is_active=True)[:2]) == [account]


class AccountForm(EditForm[Account]):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters."),
    )
    member = forms.ModelChoiceField(
        Member.objects.none(),
        required=False,
        label=_("Member"),
        help_text=_("Whose games are this account's own. Anyone who has joined has an account already: edit that one."),
    )
    new_member = forms.CharField(
        label=_("Or a new member's name"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=_("For someone who is not in the list above."),
    )
    is_superuser = forms.BooleanField(
        label=pgettext_lazy("role", "Admin"),
        required=False,
        help_text=_("Can do all that an organizer can, and edit rules, seasons, members and accounts here."),
    )
    is_active = forms.BooleanField(label=_("May sign in"), required=False, initial=True)

    def prepare(self) -> None:
        own = getattr(self.instance, "member", Member()).pk
        members: Any = self.fields["member"]
        members.queryset = Member.objects.filter(Q(account=None) | Q(pk=own))
        self.initial = {**self.initial, "member": own or self.initial.get("member"), "password": ""}
        self.stored_password = self.instance.password
        if self.instance.pk:
            self.fields["password"].required = False
            self.fields["password"].help_text = (
                _("Leave it empty to keep the present password.")
                if self.instance.has_usable_password()
                else _("None yet. To give a role, choose a username and a password, and tell the member both.")
            )

    def clean_new_member(self) -> Member | None:
        if not self.cleaned_data["new_member"]:
            return None
        if self.cleaned_data.get("member"):
            raise ValidationError(_("Choose a member or name a new one, not both."))
        member = Member(name=self.cleaned_data["new_member"])
        try:
            member.clean()
        except ValidationError as error:
            raise ValidationError(error.messages) from error
        return member

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        for name in ("is_superuser", "is_active"):
            if not data.get(name) and _is_last_admin(self.instance):
                self.add_error(name, _("This is the only admin. Make someone else an admin first."))
        if data.get("is_organizer") or data.get("is_superuser"):
            self._require_password_sign_in()
        return data

    def _require_password_sign_in(self) -> None:
        if self.cleaned_data.get("username", "").startswith(JOINED_PREFIX):
            self.add_error("username", _("Organizers and admins type their username. Choose one that is easy to type."))
        if self.cleaned_data.get("password") == "" and not self.instance.has_usable_password():
            self.add_error("password", _("Organizers and admins always sign in with a password. Set one."))

    def save(self, commit: bool = True) -> Account:
        if self.cleaned_data["password"]:
            self.instance.set_password(self.cleaned_data["password"])
        else:
            self.instance.password = self.stored_password
        return super().save(commit)


@admin.register(Account)
class AccountAdmin(EditAdmin[Account]):
    form = AccountForm
    fields = ("username", "password", "member", "new_member", "is_organizer", "is_superuser", "is_active")
    list_display = ("username", "member", "role")
    list_select_related = ("member",)
    ordering = ("username",)
    search_fields = ("username", "member__name")

    @admin.display(description=_("Role"))
    def role(self, account: Account) -> str:
        if not account.is_active:
            return str(_("Cannot sign in"))
        if account.is_superuser:
            return str(pgettext_lazy("role", "Admin"))
        return str(_("organizer") if account.is_organizer else _("member")).capitalize()

    def save_model(self, request: HttpRequest, obj: Account, form: AccountForm, change: bool) -> None:
        sign_outs = obj.sign_outs
        obj.save()
        Member.objects.filter(account=obj).update(account=None)
        if member := form.cleaned_data["new_member"] or form.cleaned_data["member"]:
            member.account = obj
            member.save()
        if obj == request.user:
            update_session_auth_hash(request, obj)
        elif obj.sign_outs > sign_outs:
            self.message_user(request, _("%(member)s is signed out everywhere.") % {"member": obj})

    def must_stay(self, obj: Account) -> bool:
        return _is_last_admin(obj)
