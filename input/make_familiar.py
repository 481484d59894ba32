"""Makes the familiar words again: `python input/make_familiar.py > input/familiar.txt`."""

import textwrap
from collections import defaultdict
from pathlib import Path

from wordfreq import zipf_frequency  # type: ignore[import-not-found, unused-ignore]

NOTICE = """\
# English words that are familiar enough for a puzzle, in bands from the commonest to the rarest.
# Chosen from SCOWL (see SCOWL-LICENSE.txt) by the frequencies in wordfreq 3.1.1, by Robyn Speer.
# This file is under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/
# wordfreq draws on Google Books Ngrams, the Leeds Internet Corpus, Wikipedia, ParaCrawl,
# OpenSubtitles, and the freely available SUBTLEX lists by Marc Brysbaert and others."""

# The least Zipf frequency for a word of each SCOWL level. Zipf 3 is once in a million words. Beyond
# level 40, a frequent word is most often a name.
LEAST_FREQUENCY = {10: 2.7, 20: 2.7, 35: 2.7, 40: 3.0}
LONGEST = 8  # longer words have hardly any ladders
BANDS = 6.0, 5.0, 4.5, 4.0, 3.5, 3.0, 0.0

# Both corrections are model-labelled, from a reading of short words and of puzzles. These are
# frequent as names, abbreviations or slips, or are archaic, or are odd forms of common words.
LEFT_OUT = """
ah cs eh em es gs ha id ks ls ma mi ms mu ow pa re rs sh ts uh um yo ado cad cam cox dis dos fen fer
fro gay gob hes ifs ins ken lib lop lye mas meg mes non pap pas pis sic sop sup tad thy wiz wot airs
ante ares boas bobs burr cant chit coos dons eddy exec fest fiat frat gays glen hart hays hick hoes
hove hows john lain lieu lite mads mart mike mini morn nigh opus pare pars pate prof puss secs shes
sine tang ting tort wont yous zeta aloha arbor arias bates boned butte cadre chino dally dolly downs
drake evens filly fiver freer gabby gable hales harem harry haves hicks hinds holed homer homey
johns kinda leafs leper lusty mains mamma maria natty outed overs paddy padre paler payed pence
peter ravel reals ruddy sally saner smith sorta trill trump whats yanks canter caster
"""
# These are everyday words that SCOWL puts at a high level.
ADDED = "carbs doggy hex jeep kale mid pip pug rover soy spam teal tram"


def familiar_words(scowl: Path) -> dict[str, float]:
    """Each word, with its frequency."""
    found, left_out = {word: zipf_frequency(word, "en") for word in ADDED.split()}, LEFT_OUT.split()
    for word, level in map(str.split, scowl.read_text("ascii").splitlines()[1:]):
        is_word = word in ("a", "i") or 1 < len(word) <= LONGEST
        if is_word and word not in left_out and int(level) in LEAST_FREQUENCY:
            frequency = zipf_frequency(word, "en")
            if frequency >= LEAST_FREQUENCY[int(level)]:
                found[word] = frequency
    return found


if __name__ == "__main__":
    bands = defaultdict(list)
    for word, frequency in sorted(familiar_words(Path(__file__).with_name("scowl-60.tsv")).items()):
        bands[next(band for band in BANDS if frequency >= band)].append(word)
    print(NOTICE)
    print("\n\n".join(textwrap.fill(" ".join(bands[band]), width=100) for band in BANDS))
