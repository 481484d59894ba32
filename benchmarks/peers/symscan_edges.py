"""usage: symscan_edges.py WORDS

Prints the number of pairs of words that differ in one letter. SymScan uses every core.
"""

import sys
from pathlib import Path

import symscan

words = Path(sys.argv[1]).read_text().split()
print(len(symscan.get_neighbors_within(words, 1, "hamming")[0]))
