"""A tournament, its stages and its clock."""
