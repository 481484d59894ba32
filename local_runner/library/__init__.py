"""The public classes, and `Run`, through which they and the commands do their work."""
