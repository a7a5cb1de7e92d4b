"""The production server: uvicorn, with live streams in front and Django on fixed threads behind."""
