"""Rows read into frozen values, in a fixed number of queries. Nothing here writes."""
