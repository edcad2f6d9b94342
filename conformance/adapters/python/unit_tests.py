"""The end of a module from export --format unittest: one test for each group of cases."""
import sys
from typing import Any

from checker import GROUPS, check_group

PROFILES = [0]

# Exported programs hold a copy of what follows.

import unittest  # noqa: E402

# The answers are those of the nearest CPython that this file knows.
MINOR = min(max(sys.version_info[1], PROFILES[0]), PROFILES[-1])
SHOWN_FOR_EACH_TEST = 20


class FloatTests(unittest.TestCase):
    def check(self, reason, cases):
        # type: (str, list[Any]) -> None
        """A known failure must still fail. One that varies or crashes is not run."""
        checked = 0
        problems = []  # type: list[str]
        for case in cases:
            first, last = case[2]["python"]
            known = case[2].get("known", "")
            if not first <= MINOR <= last or known == "unsteady":
                continue
            passed, _, failures = check_group([case])
            checked += passed + len(failures)
            if not known:
                problems += failures
            elif passed:
                problems.append(case[3] + "    passes now, and the baseline lists it as a " +
                                "failure. Update the baseline, and export this file again.")
        if problems:
            heading = "%d of %d cases, against CPython 3.%d:" % (len(problems), checked, MINOR)
            self.fail("\n".join([heading] + problems[:SHOWN_FOR_EACH_TEST] + [reason]))
        if not checked:
            self.skipTest("no case of this group can be run here")


def make_test(reason, cases):
    # type: (str, list[Any]) -> Any
    def test(self):
        # type: (FloatTests) -> None
        try:
            from warnings import catch_warnings, simplefilter
        except ImportError:
            return self.check(reason, cases)
        with catch_warnings():  # Some cases are deprecated on purpose.
            simplefilter("ignore")
            self.check(reason, cases)
    return test


for group in GROUPS:
    test_name = "test_" + "".join([c if c.isalpha() or c.isdigit() else "_" for c in group[0]])
    while hasattr(FloatTests, test_name):
        test_name += "_"
    setattr(FloatTests, test_name, make_test(group[1], group[2]))

if __name__ == "__main__":
    unittest.main()

# Exported programs stop here.
