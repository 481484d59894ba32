"""For makers of word games: puzzles, calendars, grading, hints and a page to play on."""
