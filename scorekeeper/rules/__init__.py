"""The game itself, as pure functions over frozen values: no Django, clock or global random."""
