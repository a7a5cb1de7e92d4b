"""Data in and out: entry lists, results, exports, archives and backups."""
