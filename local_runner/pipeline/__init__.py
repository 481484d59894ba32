"""The driver: builds the graph, chains the rounds and assembles the ladders."""
