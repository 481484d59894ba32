"""Questions about ladders, and the ways to show their answers."""
