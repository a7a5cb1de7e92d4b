"""What one tier's playoff does differently from the rest of its stage."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ...models import Stage
from ...models.stage import tier_name
from ...queries.estimate import estimate
from ...queries.event_state import Event
from ...queries.plans import pool_letters
from ...services.events.tier_playoffs import MOST_TIERS, TIER_FORMATS, TIER_SHAPE
from ..public.tier_wording import playoff_size, tier_differences
from .format_form import FormatForm

_USUAL_CUTS = (0, 2, 3, 4, 5, 6, 8, 12, 16)
# Offered while the entries are open, when nobody knows how many there will be.
_USUAL_TIERS = 4


def tiers_on_offer(event: Event, stage: Stage, position: int) -> list[str]:
    """The tiers that the stage at that place in the event has, or may come to have."""
    by_rank = stage.grouping == Stage.Grouping.TIERS
    sources = estimate(event).stages[position if by_rank else max(position - 1, 0) : position + 1]
    names = {tier_name(pool.name) for each in sources for pool in each.pools}
    if by_rank:
        names.update(map(pool_letters, range(len(stage.pool_sizes) or stage.pool_count or 0)))
    elif position > len(event.drawn):
        names.update(map(pool_letters, range(_USUAL_TIERS)))
    if len(names) < 2 or not (position or by_rank):
        names = set()
    offered = sorted(names, key=lambda name: (len(name), name))[:MOST_TIERS]
    return sorted({*offered, *stage.tier_playoffs})


class TierForm(forms.Form):
    cut = forms.TypedChoiceField(
        label=gettext_lazy("Playoff"), coerce=int, empty_value=None, required=False
    )
    third_place = forms.NullBooleanField(label=gettext_lazy("Third-place match"))

    def __init__(
        self, data: QueryDict | None, stage: Stage, tier: str, team_size: int, *, is_drawn: bool
    ) -> None:
        own = stage.tier_playoffs.get(tier, {})
        # By name, so that a form still means the same tier after the number of pools has changed.
        prefix = f"tier_{tier.encode().hex()}"
        super().__init__(data, prefix=prefix, initial=own)
        self.tier, self.differences = tier, tier_differences(stage, tier)
        same = _("As the other tiers")
        cuts = sorted({*_USUAL_CUTS, own.get("cut", 0)})
        self.fields["cut"].choices = [  # type: ignore[attr-defined]
            ("", same),
            *((cut, playoff_size(cut)) for cut in cuts),
        ]
        self.fields["third_place"].widget.choices = [
            ("unknown", same),
            ("true", _("Yes")),
            ("false", _("No")),
        ]
        for field in self.fields.values():
            field.disabled = is_drawn
        blanks = {"format": same, "final_format": _("No format of its own")}
        self.formats = [
            FormatForm(data, name, own.get(name, ""), team_size, within=prefix, blank=blanks[name])
            for name in TIER_FORMATS
        ]

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in (self, *self.formats))

    def settings(self, stage: Stage) -> dict[str, Any]:
        """Without those that `stage`, as it has been edited, hides."""
        own = {name: self.cleaned_data[name] for name in TIER_SHAPE}
        if stage.grouping != Stage.Grouping.SAME_POOLS:
            del own["cut"]
        for name, form in zip(TIER_FORMATS, self.formats, strict=True):
            own[name] = form.spec() or None
        return {name: value for name, value in own.items() if value is not None}
