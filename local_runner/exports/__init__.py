"""Results as data: lines of CSV and JSON, folders of parts, and the graph for other programs."""
