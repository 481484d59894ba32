"""mrjob's runners, extended. Every override of a private method of mrjob 0.7.4 is in this folder.

Each override says why it is kept: `Mends:` names a fault, and `Gains:` gives a measured saving.
"""
