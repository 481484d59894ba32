"""What pages are made of: pictures of ladders, and the search that runs in a browser."""
