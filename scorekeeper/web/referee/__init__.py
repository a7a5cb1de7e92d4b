"""The screen at the board, for referees and for players who score their own match."""
