"""Turns words as they were typed into answers, by way of any `Search`."""
