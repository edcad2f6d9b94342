"""Gives each report format to a program that really reads it. ci/check/reports runs this."""
import json
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jsonschema

HERE = Path(__file__).resolve().parent
SCHEMA = json.loads((HERE.parents[2] / "docs/report.schema.json").read_text())


def output(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8")
    assert done.returncode in (0, 1), command
    return done.stdout


def report(replies: str, form: str, *options: str) -> str:
    return output(HERE / "check", HERE / replies, "--format", form, *options)


def closed(schema: Any) -> Any:
    """The schema, changed to refuse any field that it does not describe."""
    copy = json.loads(json.dumps(schema))
    copy["additionalProperties"] = False
    copy["$defs"]["finding"]["unevaluatedProperties"] = False
    return copy


def rendered(markdown: str) -> ElementTree.Element:
    html = output("cmark-gfm", "--unsafe", "--extension", "table", "--extension", "strikethrough",
                  "--extension", "autolink", given=markdown)
    return ElementTree.fromstring(f"<body>{html}</body>")


class Consumers(unittest.TestCase):
    def setUp(self) -> None:
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        baseline = self.directory / "known.txt"
        baseline.write_text("float s:1__0 => raise OverflowError\nneg f:0000000000000000 => crash")
        self.drifting = ("--baseline", str(baseline))
        self.markup = json.loads(report("markup.txt", "json"))

    def assert_shows_markup_as_text(self, root: ElementTree.Element) -> None:
        text = "".join(root.itertext())
        for finding in self.markup["findings"]:
            for line in [finding["actual_python"], *(finding["detail"] or "").splitlines()]:
                self.assertIn(line, text)

    def test_json_fits_its_schema(self) -> None:
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        for text in (report("faulty.txt", "json", *self.drifting), report("markup.txt", "json"),
                     output("floatspec", "run", "--only", "hex", "--format", "json"),
                     output("floatspec", "sweep", "--cases", "2000", "--only", "floordiv",
                            "--format", "json", "--", "floatspec", "serve",
                            "--pitfall", "floordiv-floors-rounded-quotient")):
            jsonschema.validate(json.loads(text), closed(SCHEMA))

    def test_junit_has_a_case_for_each_group_and_true_totals(self) -> None:
        suite = ElementTree.fromstring(report("faulty.txt", "junit", *self.drifting))[0]
        outcomes = {case.get("name"): [child.tag for child in case] for case in suite}
        self.assertEqual(outcomes, {
            "construct/underscores": ["skipped"], "hash/small": ["failure"],
            "arithmetic/quotients": ["failure"], "arithmetic/sums": ["failure"],
            "text/repr": ["error"], "hex/digits": ["skipped"],
            "baseline": ["failure"], "every case checked": ["skipped"], "complete": []})
        totals = [suite.get(name) for name in ("tests", "failures", "errors", "skipped")]
        self.assertEqual(totals, ["9", "4", "1", "3"])

    def test_junit_keeps_text(self) -> None:
        suite = ElementTree.fromstring(report("markup.txt", "junit"))[0]
        self.assertIn(self.markup["subject"], suite.attrib["name"])
        self.assert_shows_markup_as_text(suite)

    def prove(self, tap: str) -> str:
        (self.directory / "report.tap").write_text(tap, encoding="utf-8")
        verdict = output("prove", "--exec", "cat", self.directory / "report.tap")
        self.assertNotIn("Parse errors", verdict)
        return verdict

    def test_prove_counts_what_failed(self) -> None:
        self.assertIn("Result: PASS", self.prove(report("cases.vec", "tap")))
        self.assertIn("Tests: 8 Failed: 5)", self.prove(report("faulty.txt", "tap")))
        self.assertIn("Tests: 8 Failed: 3)", self.prove(report("markup.txt", "tap")))

    def test_a_group_name_is_no_tap_directive(self) -> None:
        vectors = self.directory / "own.vec"
        vectors.write_text("@group x#TODO\nneg f:0000000000000000 => ok f:0000000000000000")
        tap = output("floatspec", "run", "--vectors", vectors, "--format", "tap")
        self.assertIn("Result: FAIL", self.prove(tap))

    def test_markdown_keeps_text(self) -> None:
        page = rendered(report("markup.txt", "markdown"))
        self.assertEqual({element.tag for element in page.iter()},
                         set("body h2 p strong table thead tbody tr th td pre code".split()))
        self.assertIn(self.markup["subject"], page.findtext("h2", ""))
        self.assert_shows_markup_as_text(page)

    def test_the_markdown_matrix_keeps_its_columns(self) -> None:
        (self.directory / "markup.json").write_text(json.dumps(self.markup))
        page = rendered(output("floatspec", "matrix", self.directory / "markup.json"))
        cells = [cell.text for cell in page.findall("table/tbody/tr")[0]]
        self.assertEqual(cells[:2], [self.markup["subject"] + " (as 3.13)", "50.0%"])


unittest.main()
