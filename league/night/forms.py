from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Member, Session
from league.play.forms.fields import TypedNumberField
from league.rulebook.kinds import UMA, FiguresField, read_uma
from rules.numbers import read_integer, write_number
from rules.values import ImpossibleRules


class TermsForm(forms.Form):
    uma = FiguresField(read_uma, label=gettext_lazy("Uma"), required=False)
    rate = TypedNumberField(read_integer, label=gettext_lazy("Play units for 1 pt"))

    def __init__(self, data: QueryDict | None, session: Session) -> None:
        super().__init__(data, initial={"uma": UMA.typed(session.uma or ()), "rate": session.rate})
        self.rules = rules = session.rule_set.rules
        example = _("Such as 10-30, or +30 +10 -10 -30.") if rules.players == 4 else _("Such as +30 0 -30.")
        usual = _("Leave it empty for the rules’ own: %(value)s")
        uma = _("floating uma") if rules.floating_uma else UMA.show(rules.uma)
        self.fields["uma"].help_text = f"{example} {usual % {'value': uma}}"
        self.fields["rate"].help_text = usual % {"value": write_number(rules.rate)}

    def typed(self, terms: Sequence[Any]) -> dict[str, object]:
        """The fields that would bring back one side of a `SessionChange`."""
        uma, rate = terms
        return {"uma": UMA.typed(uma or ()), "rate": "" if rate is None else str(rate)}

    def clean_uma(self) -> Any:
        return self._possible("uma", self.cleaned_data["uma"] or None)

    def clean_rate(self) -> Any:
        return self._possible("rate", self.cleaned_data["rate"])

    def _possible(self, setting: str, value: Any) -> Any:
        try:
            if value is not None:
                replace(self.rules, **{setting: value})
        except ImpossibleRules as impossible:
            raise forms.ValidationError(impossible.problems[setting]) from None
        return value


class ChipsForm(forms.Form):
    on_top_of_games = forms.BooleanField(
        label=gettext_lazy("This count leaves out the chips entered with the games"), required=False
    )

    def __init__(self, data: QueryDict | None, session: Session, came: Sequence[Member]) -> None:
        super().__init__(data)
        counted = {count.member: count.chips for count in session.night_chips.select_related("member")}
        self.members = {f"chips-{member.pk}": member for member in (*came, *counted)}
        for name, member in self.members.items():
            self.fields[name] = TypedNumberField(read_integer, label=member.name, initial=counted.get(member))

    def typed(self, counts: Sequence[tuple[str, int]]) -> dict[str, object]:
        """The fields that would bring back one side of a `SessionChange`. Empty if a name in it has gone."""
        field_of = {member.name: name for name, member in self.members.items()}
        if any(member not in field_of for member, _chips in counts):
            return {}
        return {field_of[member]: str(chips) for member, chips in counts} | {"on_top_of_games": "on"}

    @property
    def rows(self) -> list[forms.BoundField]:
        return [self[name] for name in self.members]

    @property
    def chips(self) -> dict[int, int]:
        return {member.pk: self.cleaned_data[name] or 0 for name, member in self.members.items()}


class TableLimitForm(forms.Form):
    limit = forms.IntegerField(
        label=gettext_lazy("Tables in the room"),
        help_text=gettext_lazy("Leave it empty to fill as many tables as there are players for."),
        min_value=1,
        max_value=100,
        required=False,
    )
