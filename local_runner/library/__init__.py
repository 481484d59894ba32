"""The public classes, `Graph` and `Pipeline`. The commands do all their work through them."""
