"""The all-pairs distance report."""
