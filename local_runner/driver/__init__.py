"""Plans the jobs and chains them. Start with `rounds.py`, which has the loop."""
