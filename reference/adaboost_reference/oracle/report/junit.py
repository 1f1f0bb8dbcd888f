"""A suite's results as JUnit XML, in the form that Jenkins's junit-10.xsd allows."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...page.text import printable
from ..suite.outcome import Judged, Status
from ..suite.summary import SuiteReport
from .baseline import ByReason
from .model import Finding, Report, paragraph
from .suite import Cases

WHOLE_RUN = "run"  # the group for findings that no failing case stands for


@dataclass(frozen=True)
class _Test:
    judged: Judged
    status: Status
    findings: list[Finding]  # those of the report that cover it, with smallest input and rerun line


def junit(report: SuiteReport) -> bytes:
    tests = list(_tests(report))
    groups: dict[str, list[_Test]] = {}
    for test in tests:
        groups.setdefault(test.judged.group, []).append(test)

    root = Element("testsuites", name="adaboost-ref", attrib=_totals(tests))
    for group, members in groups.items():
        skipped = sum(test.status in ("known", "skipped") for test in members)
        suite = SubElement(root, "testsuite", _totals(members), name=group, skipped=str(skipped))
        suite.extend([_testcase(test, report) for test in members])
    # The schema has no place for text on the whole run, so the first group carries it.
    SubElement(root[0], "system-out").text = str(report)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _tests(report: SuiteReport) -> Iterator[_Test]:
    failing = {judged.id for judged, status in report.results if status == "fail"}
    for judged, status in report.results:
        yield _Test(
            judged, status, [found for found in report.findings if judged.id in _ids(found)]
        )
    uncovered = [found for found in report.findings if failing.isdisjoint(_ids(found))]
    if uncovered:
        yield _Test(Judged(id=f"{WHOLE_RUN}/verdict"), "fail", uncovered)


def _ids(finding: Finding) -> list[str]:
    return [id for extra in finding.extras if isinstance(extra, Cases) for id in extra.ids]


def _totals(tests: list[_Test]) -> dict[str, str]:
    return {
        "tests": str(len(tests)),
        "failures": str(sum(test.status == "fail" for test in tests)),
        "errors": "0",
        "time": _time(sum(test.judged.seconds for test in tests)),
    }


def _time(seconds: float) -> str:
    return f"{seconds:.3f}"  # the schema allows three decimals at most


def _testcase(test: _Test, report: SuiteReport) -> Element:
    judged = test.judged
    element = Element("testcase", classname=f"adaboost.{judged.group}", name=judged.id)
    element.set("time", _time(judged.seconds))
    own = "\n\n".join(finding.message for finding in judged.findings)
    remarks = [paragraph("note", note) for note in judged.report.notes]
    if test.status == "fail":
        element.append(_failure(test, report))
    elif test.status == "skipped":
        SubElement(element, "skipped", message=printable(f"skipped: {judged.skipped}"))
    elif test.status == "known":
        headline = printable(f"known: {judged.findings[0].headline}")
        SubElement(element, "skipped", message=headline).text = printable(own)
    elif test.status == "note":
        remarks.insert(0, paragraph("note", own))
    if remarks:
        SubElement(element, "system-out").text = printable("\n".join(remarks))
    return element


def _failure(test: _Test, report: SuiteReport) -> Element:
    """What is wrong in this case, and then what the console says of its fault."""
    findings = test.findings or test.judged.findings
    headlines = [finding.headline for finding in test.judged.findings]
    texts = [f"In this case, {headline}" for headline in headlines]
    for extra in (extra for finding in findings for extra in finding.extras):
        if isinstance(extra, ByReason):
            difference = extra.differences[test.judged.id]
            headlines.append(f"the model has changed ({difference.reason}): {difference.headline}")
            texts.append(str(difference))
    texts.append(str(Report(findings, offer=report.offer)))

    headlines.append(findings[0].headline)
    failure = Element("failure", message=printable(headlines[0]))
    failure.set("type", findings[0].cause or "unexplained")
    failure.text = printable("\n\n".join(texts))
    return failure
