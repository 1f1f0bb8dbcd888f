"""A suite's results as JUnit XML, which CI services display."""

from collections import Counter
from xml.etree import ElementTree

from ...page.text import printable
from ..suite.summary import SuiteReport


def junit(report: SuiteReport) -> bytes:
    root = ElementTree.Element("testsuites", _counts(sum(report.groups().values(), Counter())))
    suites = {
        group: ElementTree.SubElement(root, "testsuite", _counts(tally), name=group)
        for group, tally in report.groups().items()
    }
    for outcome, status in report.results:
        case, finding = outcome, next(iter(outcome.findings), None)
        element = ElementTree.SubElement(
            suites[case.group], "testcase", classname=f"adaboost.{case.group}", name=case.id
        )
        text = printable(finding.message if finding else str(outcome.skipped or ""))
        if status == "fail":
            text = text or "listed as a known failure, but it passes"
            ElementTree.SubElement(element, "failure", message=text.split("\n")[0]).text = text
        elif status == "note":
            ElementTree.SubElement(element, "system-out").text = text
        elif status != "pass":
            ElementTree.SubElement(element, "skipped", message=f"{status}: {text}")
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def _counts(tally: Counter[str]) -> dict[str, str]:
    skipped = tally["known"] + tally["skipped"]
    counts = {"tests": tally.total(), "failures": tally["fail"], "errors": 0, "skipped": skipped}
    return {name: str(n) for name, n in counts.items()}
