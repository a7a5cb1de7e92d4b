"""Reads a places file, or the Results sheet of a CrokinoleReference workbook."""
