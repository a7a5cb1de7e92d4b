"""Sends an event's changes to the installation that mirrors it: see docs/mirroring.md."""
