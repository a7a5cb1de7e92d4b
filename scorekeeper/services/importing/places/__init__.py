"""Imports tournaments of which only the final places are known."""
