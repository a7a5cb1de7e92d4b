"""Keeps open pages current. It is handed the screens, and knows nothing of what they show.

hub        hears of new versions, and holds a broadcast for each watched tournament
broadcast  reads one tournament's state, and has its channels drawn, twice a second at most
channel    one screen in one language: sends the same bytes to all of its viewers
snapshots  a screen at one version, as compressed frames
parts      the named pieces of a screen, each rendered once
"""
