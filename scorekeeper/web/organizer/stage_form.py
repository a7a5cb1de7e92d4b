"""A stage as plain controls. organizer.css shows only those that apply to the choices made."""

import re
from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ...models import Stage
from ...queries.stage_names import stage_name
from ...rules.names import LONGEST_NAME
from ...services.events.stages import FORMATS, copy_of, fixed_by_a_draw
from ...standings.tiebreaks import TIEBREAKS, tiebreak_label
from .format_form import FormatForm
from .tier_form import TierForm


class ShortenForm(forms.Form):
    games = forms.IntegerField(
        label=_("Games each"), min_value=1, widget=forms.NumberInput({"autofocus": True})
    )


class SizesField(forms.Field):
    """Whole numbers, as in "12, 10, 10" or "12 + 10 + 10"."""

    def prepare_value(self, value: object) -> object:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: object) -> list[int]:
        words = re.findall(r"[^\s,;+/]+", str(self.prepare_value(value) or ""))
        if not all(word.isdecimal() and len(word) < 10 for word in words):
            raise forms.ValidationError(_("Type whole numbers, such as 12, 10, 10, 10."))
        return list(map(int, words))


def _setting(field: str) -> str:
    """`slots` means another thing with rotating partners, and so has a second control."""
    return "slots" if field == "rotation_slots" else field


class StageForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME, required=False)
    kind = forms.ChoiceField(label=_("Who plays whom"), choices=Stage.Kind)
    slots = forms.IntegerField(
        label=_("Games each"),
        help_text=_("Empty means four; in Swiss, enough to leave one unbeaten."),
        required=False,
    )
    rotation_slots = forms.IntegerField(
        label=_("Number of slots"),
        help_text=_("Empty means until all have partnered all."),
        required=False,
    )
    paired_up = forms.BooleanField(label=_("Pair them up, and play doubles"), required=False)
    strong_with_weak = forms.BooleanField(
        label=_("Pair the strong with the weak, by seed"), required=False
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
    pool_sizes = SizesField(
        label=_("Or the size of each"),
        help_text=_("Such as 12, 10, 10. It overrules the other two."),
        required=False,
    )
    counts_for_twenties = forms.BooleanField(
        label=_("Counts for the twenties prize"), required=False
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
        is_alone: bool = False,
        tiers: Sequence[str] = (),
    ) -> None:
        """`tiers` names those that are offered a playoff of their own."""
        initial = {name: getattr(stage, _setting(name)) for name in self.base_fields}
        super().__init__(data, initial=initial)
        side_size = stage.side_size(team_size)
        self.stage = stage
        blanks = dict.fromkeys(FORMATS[1:], str(_("As the other matches")))
        self.formats = [
            FormatForm(data, name, getattr(stage, name), side_size, blank=blanks.get(name, ""))
            for name in FORMATS
        ]
        self.tiers = [TierForm(data, stage, tier, team_size, is_drawn=is_drawn) for tier in tiers]
        if is_alone and stage.counts_for_twenties:
            del self.fields["counts_for_twenties"]
        if is_first:
            del self.fields["cut_by"], self.fields["grouping"]
            if not stage.cut:
                del self.fields["cut"]
        if team_size > 1:  # They have their partners already.
            choices = [
                each for each in Stage.Kind.choices if each[0] != Stage.Kind.ROTATING_PARTNERS
            ]
            self.fields["kind"] = forms.ChoiceField(
                label=self.fields["kind"].label, choices=choices
            )
            del self.fields["rotation_slots"], self.fields["strong_with_weak"]
        if team_size > 1 or (is_first and not stage.paired_up):
            del self.fields["paired_up"]
        for name, field in self.fields.items():
            field.disabled = is_drawn and _setting(name) in fixed_by_a_draw(stage)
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
        return all([super().is_valid(), *(form.is_valid() for form in self.parts())])

    def parts(self) -> list[forms.Form]:
        return [*self.formats, *self.tiers, *(form for tier in self.tiers for form in tier.formats)]

    def _hidden(self) -> set[str]:
        """Those of the fields that the choices hide which could get the stage refused."""
        kind, hidden = self.cleaned_data["kind"], set()
        if kind not in (Stage.Kind.FIXED_GAMES, Stage.Kind.SWISS):
            hidden.add("slots")
        if Stage(kind=kind).is_bracket:
            hidden |= {"walkover_points", *(field.name for field in self.tiebreaks())}
        if self.cleaned_data.get("grouping") == Stage.Grouping.SAME_POOLS:
            hidden |= {"pool_count", "pool_size"}
        return hidden

    def edited(self) -> Stage:
        """What the page has hidden is still sent. Nobody could mend it, so it is passed over."""
        stage = copy_of(self.stage)
        typed = self.cleaned_data | {name: self[name].initial for name in self._hidden()}
        for name in typed.keys() & self.base_fields.keys() - {"rotation_slots"}:
            setattr(stage, name, typed[name])
        if stage.is_rotating:
            stage.slots = typed["rotation_slots"]
        for name, form in zip(FORMATS, self.formats, strict=True):
            if name == "format" or stage.is_bracket:
                setattr(stage, name, form.spec())
        stage.tiebreaks = [typed[field.name] for field in self.tiebreaks() if typed[field.name]]
        if stage.grouping == Stage.Grouping.SAME_POOLS:
            stage.pool_sizes = []
        tiers = self.tiers if stage.can_differ_by_tier else []
        stage.tier_playoffs = {form.tier: form.settings(stage) for form in tiers}
        # A name that only said what kind of stage it was follows the kind.
        if stage_name(stage) == self.stage.get_kind_display():
            stage.name = ""
        return stage
