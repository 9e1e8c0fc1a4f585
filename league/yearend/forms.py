from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Season
from league.models.play import MAX_REASON_LENGTH
from league.yearend.prizes import MAX_NOTE_LENGTH, WITH_PRIZES, NotesChanged, save_prizes
from rules.refusal import Refusal


class PrizesForm(forms.Form):
    """Each field has a hidden twin with the value that the page was opened with."""

    def __init__(self, season: Season, data: QueryDict | None = None) -> None:
        self.year, self.sent = season.year, data.copy() if data is not None else None
        super().__init__(self.sent)
        for award in WITH_PRIZES:
            note = season.prizes.get(award.key, "")
            self.fields[award.key] = forms.CharField(
                label=_(award.name), required=False, max_length=MAX_NOTE_LENGTH, initial=note
            )
            self.fields[f"seen_{award.key}"] = forms.CharField(required=False, initial=note, widget=forms.HiddenInput)
        self.fields["switch"] = forms.BooleanField(
            label=_("Give the most-played award this year"), required=False, initial=season.most_played
        )
        self.fields["seen_switch"] = forms.NullBooleanField(initial=season.most_played, widget=forms.HiddenInput)

    def notes(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[award.key], self[f"seen_{award.key}"]) for award in WITH_PRIZES]

    def save(self) -> bool:
        """Whether it was saved. If not, the form says why."""
        if self.sent is None or not self.is_valid():
            return False
        data = self.cleaned_data
        notes = {award.key: data[award.key] for award in WITH_PRIZES}
        switch = None if data["seen_switch"] in (None, data["switch"]) else data["switch"]
        try:
            save_prizes(self.year, notes, {key: data[f"seen_{key}"] for key in notes}, switch)
        except Refusal as refusal:
            self.add_error(None, str(refusal))
            for key, note in refusal.theirs.items() if isinstance(refusal, NotesChanged) else ():
                self.add_error(key, _("It now reads “%(note)s”. Save again to replace that.") % {"note": note})
                self.sent[f"seen_{key}"] = note
        return not self.errors


class ReopenForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason for reopening"), max_length=MAX_REASON_LENGTH)
