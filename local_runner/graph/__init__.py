"""The central types: the words, which graph is meant, and what a search must be able to do."""
