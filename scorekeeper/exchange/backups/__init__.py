"""The whole installation as one file.

A backup is a zip that holds one SQLite database, whichever database it was taken from. The zip's
checksum shows any damage, and an old backup can be migrated like any database before it is read.

packing    the zip, and the checks that a database must pass
rotation   the data folder's backups: their names, their order and how many are kept
health     what is wrong with the database or its backups, for the desk, /healthz and the log
making     taking a backup, by hand or automatically
restoring  putting one back, also over a damaged database
salvage    what the damaged database held beyond the backup
"""
