"""mrjob's runners, extended. Every workaround for mrjob 0.7.4 is in here, with its reason."""

from wordladder.jobs.startup import import_mrjob

import_mrjob()
