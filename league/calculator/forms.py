"""The calculator's question, all of which is in the address."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.refusal import Refusal
from rules.yakuman import NAMES
from scoring.hands import MAX_HAND_CHIPS
from scoring.payments import FU, MAX_HAN, SEATS
from scoring.winning import FLAGS

MAX_HONBA = 99
DEFAULTS = {"by": "tiles", "won": "ron", "seat": 1, "round": 0, "honba": 0, "han": 1, "fu": 30, "chips": 0}


def _one_of(values: Iterable[object], label: Any, kind: Callable[[Any], Any] = int) -> forms.Field:
    choices = [(value, value) for value in values]
    return forms.TypedChoiceField(choices=choices, coerce=kind, empty_value=None, required=False, label=label)


class QuestionForm(forms.Form):
    by = _one_of(("tiles", "han"), gettext_lazy("Calculate from"), str)
    won = _one_of(("ron", "tsumo"), gettext_lazy("Ron or tsumo"), str)
    seat = _one_of(SEATS, gettext_lazy("Seat wind"))
    round = _one_of(SEATS, gettext_lazy("Round wind"))
    honba = forms.IntegerField(min_value=0, max_value=MAX_HONBA, required=False, label=gettext_lazy("Honba"))
    discarder = _one_of(SEATS, gettext_lazy("The discarder"))
    pao = _one_of(SEATS, gettext_lazy("Liable player (pao)"))
    kan_feeder = _one_of(SEATS, gettext_lazy("Rinshan after a kan fed by"))
    han = forms.IntegerField(min_value=1, max_value=MAX_HAN, required=False, label=gettext_lazy("Han"))
    fu = _one_of(FU, gettext_lazy("Fu"))
    chips = forms.IntegerField(min_value=0, max_value=MAX_HAND_CHIPS, required=False, label=gettext_lazy("Chips"))
    yakuman = forms.MultipleChoiceField(choices=NAMES.items(), required=False, label=gettext_lazy("Yakuman"))

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        self.values: dict[str, Any] = {"yakuman": []} | DEFAULTS | given
        self.flags = frozenset(flag for flag in FLAGS if query.get(flag) == "1")
        self.texts = {name: query.get(name, "") for name in ("hand", "dora", "ura")}
        back = query.get("back", "")
        self.back = back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else ""

    def check(self) -> None:
        for name, errors in self.errors.items():
            raise Refusal(_("%(field)s: %(problem)s") % {"field": self.fields[name].label, "problem": errors[0]})
