"""Announcing an event, entering it online, and the organizer's side of that."""
