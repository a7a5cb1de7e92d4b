"""Pages for files: imports with their previews, exports, archives, backups and API tokens."""
