"""Plain functions for the tasks and the driver to share. They know nothing of mrjob."""
