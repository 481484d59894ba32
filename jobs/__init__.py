"""All that runs inside a task. Needs only Python 3.9, its standard library and mrjob."""
