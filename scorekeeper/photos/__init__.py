"""Counting a board from a photo: a picture goes in, and discs come out.

`counting.count` is the way in. It loads OpenCV, so the rest of the app imports only `found`.
"""
