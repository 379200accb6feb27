"""An analysis as sentences, tables, charts and a report."""
