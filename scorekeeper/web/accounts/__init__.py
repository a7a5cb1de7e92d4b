"""The home page, and the ways into an organizer's account."""
