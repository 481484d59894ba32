"""What outlives a command: stored graphs, kept results, and the folders that `-o` names."""
