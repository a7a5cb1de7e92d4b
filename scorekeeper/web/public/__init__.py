"""The pages that anyone may watch: standings, matches, brackets and the projector."""
