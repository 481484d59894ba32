"""What outlives a run: the cache, work folders, stored graphs. Each format carries a version."""
