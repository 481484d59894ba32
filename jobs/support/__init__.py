"""What the jobs share: their base classes, and the bundle of code that goes to a cluster."""
