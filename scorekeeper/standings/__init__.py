"""From results to tables, qualifiers and final places. Teams are ids."""
