"""From a table or a study to the numbers and groups of one analysis."""
