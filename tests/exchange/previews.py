"""Sending a preview back, as a browser would."""

BACKEND = "django.contrib.auth.backends.ModelBackend"


def save(desk, preview, **changes):
    """Send the preview's form as it stands."""
    shown = preview.context
    form = {name: shown.get(name, "") for name in ("held", "columns_for", "previewed")}
    form["suggested"] = shown["suggested"]
    form["pasted"] = "yes" if shown["pasted"] else ""
    form["column"] = [column["role"] for column in shown["columns"]]
    form["line"] = sorted(shown.get("ticked") or [])
    return desk.post(preview.request["PATH_INFO"], {**form, "save": "", **changes})


def names(tournament):
    return list(tournament.teams.values_list("name", flat=True))
