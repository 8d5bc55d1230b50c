"""Entering a list of players from a CSV file, an Excel workbook or pasted names."""
