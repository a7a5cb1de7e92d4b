"""Rows and cells, from and to text files and workbooks."""
