"""Form fields for numbers as players type them."""

from collections.abc import Callable
from typing import Any

from django import forms

from rules.refusal import Refusal


class TypedNumberField(forms.CharField):
    """Reads its text with one of the functions in `rules.numbers`. Blank is None."""

    def __init__(self, read: Callable[[str], int], inputmode: str = "numeric", **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"inputmode": inputmode, "autocomplete": "off"}))
        super().__init__(required=False, **options)
        self.read = read

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        try:
            return self.read(text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
