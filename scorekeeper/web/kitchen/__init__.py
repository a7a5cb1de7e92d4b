"""The kitchen table: a visitor starts a game, and others watch it."""
