"""The words, the graph within this process, and answers by way of any search."""
