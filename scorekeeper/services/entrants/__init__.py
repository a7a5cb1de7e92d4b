"""Teams and players: entering, leaving and their names."""
