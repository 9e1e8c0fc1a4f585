from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Session


class SessionForm(forms.ModelForm[Session]):
    # The stored values when the form was opened, so that two editors never overwrite each other silently.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Session
        fields = ("date", "title", "rule_set", "in_race")
        widgets = {"date": forms.DateInput({"type": "date"}, "%Y-%m-%d")}  # noqa: RUF012
        help_texts = {"title": gettext_lazy("Optional, such as “Monthly meeting”.")}  # noqa: RUF012

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = self.stored_state = _state(self.instance) if self.instance.pk else ""
        rule_set = self.fields["rule_set"]
        assert isinstance(rule_set, forms.ModelChoiceField)
        rule_set.empty_label = None

    def clean_seen(self) -> str:
        if self.cleaned_data["seen"] != self.stored_state:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = self.stored_state
            self.add_error(None, _("Someone changed this session after you opened it. Save again to overwrite that."))
        return self.stored_state


def _state(session: Session) -> str:
    return repr((session.date, session.title, session.rule_set_id, session.in_race, session.uma, session.rate))
