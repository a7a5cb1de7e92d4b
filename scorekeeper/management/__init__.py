"""The commands: `python manage.py COMMAND`, or `scorekeeper COMMAND` once installed."""
