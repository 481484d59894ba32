"""The all-pairs distance report. `writing.py` has the steps, in order."""
