"""A meeting as a whole: its divisions, the people in them, and the hall that they share."""
