"""A study as a table, a workbook or a TPS file."""
