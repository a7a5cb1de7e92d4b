"""A form that is refused opens at its first error, which on a phone may be screens down."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting


class _Field(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: Any = None) -> dict[str, Any]:
        built = super().build_widget_attrs(attrs, widget)
        # An error of the whole form stands at its top, and says more.
        if self.errors and not self.form.non_field_errors():
            first = next(name for name in self.form.fields if name in self.form.errors)
            built["autofocus"] = self.name == first and not self.is_hidden
        return built


class Renderer(TemplatesSetting):
    bound_field_class = _Field
