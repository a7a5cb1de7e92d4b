"""A stage as plain controls. organizer.css shows only those that apply to the choices made."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ...models import Stage
from ...rules.names import LONGEST_NAME
from ...services.events.stages import FORMATS, SHAPE, copy_of
from ...standings.tiebreaks import TIEBREAKS, tiebreak_label
from .format_form import FormatForm


class ShortenForm(forms.Form):
    games = forms.IntegerField(
        label=_("Games each"), min_value=1, widget=forms.NumberInput({"autofocus": True})
    )


class StageForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME, required=False)
    kind = forms.ChoiceField(label=_("Who plays whom"), choices=Stage.Kind)
    slots = forms.IntegerField(
        label=_("Games each"),
        help_text=_("Empty means four; in Swiss, enough to leave one unbeaten."),
        required=False,
    )
    third_place = forms.BooleanField(label=_("Third-place match"), required=False)
    cut = forms.IntegerField(
        label=_("How many come through"),
        help_text=_("Empty means everyone. When grouped by rank, this many to each group."),
        required=False,
    )
    cut_by = forms.ChoiceField(label=_("Counted"), choices=Stage.CutBy)
    grouping = forms.ChoiceField(label=_("Grouping"), choices=Stage.Grouping)
    pool_count = forms.IntegerField(label=_("Number of pools or brackets"), required=False)
    pool_size = forms.IntegerField(
        label=_("Or at most this many in each"),
        help_text=_("With neither, everyone is in one."),
        required=False,
    )
    minutes = forms.IntegerField(
        label=_("Time limit, in minutes"), help_text=_("Empty means untimed."), required=False
    )
    walkover_points = forms.IntegerField(
        label=_("Points for a walkover or bye"),
        help_text=_("Empty means a full win."),
        required=False,
    )

    def __init__(
        self,
        data: QueryDict | None,
        stage: Stage,
        team_size: int,
        *,
        is_first: bool,
        is_drawn: bool = False,
    ) -> None:
        super().__init__(data, initial={name: getattr(stage, name) for name in self.base_fields})
        self.stage = stage
        self.formats = [FormatForm(data, name, getattr(stage, name), team_size) for name in FORMATS]
        if is_first:
            del self.fields["cut_by"], self.fields["grouping"]
            if not stage.cut:
                del self.fields["cut"]
        fixed = {*SHAPE, "slots"} if stage.kind == Stage.Kind.FIXED_GAMES else set(SHAPE)
        for name, field in self.fields.items():
            field.disabled = is_drawn and name in fixed
        self._add_tiebreaks()

    def _add_tiebreaks(self) -> None:
        # The usual order is left empty, so that it follows a change of format.
        is_usual = tuple(self.stage.tiebreaks) == self.stage.match_format.default_tiebreaks
        order = dict(enumerate([] if is_usual else self.stage.tiebreaks))
        choices = [("", "–"), *((name, tiebreak_label(name)) for name in TIEBREAKS)]
        for index in range(len(TIEBREAKS)):
            self.fields[f"tiebreak_{index}"] = forms.ChoiceField(
                label=_("Tie-break %(number)d") % {"number": index + 1},
                choices=choices,
                required=False,
                initial=order.get(index),
            )

    def tiebreaks(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("tiebreak_")]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self.formats)])

    def edited(self) -> Stage:
        stage, typed = copy_of(self.stage), self.cleaned_data
        for name in typed.keys() & self.base_fields.keys():
            setattr(stage, name, typed[name])
        for name, form in zip(FORMATS, self.formats, strict=True):
            setattr(stage, name, form.spec())
        stage.tiebreaks = [typed[field.name] for field in self.tiebreaks() if typed[field.name]]
        # A name that only said what kind of stage it was follows the kind.
        if stage.name == self.stage.get_kind_display():
            stage.name = ""
        return stage
