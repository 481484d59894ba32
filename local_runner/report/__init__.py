"""The all-pairs distance report. `writing.py` has the steps, in order."""

from wordladder.report.planning import Wishes, plan_report
from wordladder.report.writing import write_report

__all__ = ["Wishes", "plan_report", "write_report"]
