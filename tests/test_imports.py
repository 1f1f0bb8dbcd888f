"""Imports point one way: from the commands, through the features and the core, to formulas.py."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILES = {
    ".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__"): path
    for top in (ROOT / "reference", ROOT / "derivations")
    for path in top.rglob("*.py")
}
MAY_USE = {
    "cli": {"books", "oracle", "derivations", "worked", "tables", "page", "fitting", "core"},
    "books": {"worked", "page", "fitting", "core"},
    "oracle": {"page", "fitting", "core"},
    "derivations": {"page", "core"},
    "worked": {"tables", "page", "fitting", "core"},
    "tables": {"page", "core"},
    "page": {"core"},
    "fitting": {"core"},
    "core": set(),
}
READING_PATH = {"formulas", "algorithm", "stumps"}


def part(module):
    package, folder, *_ = *module.split("."), ""
    if package == "adaboost_derivations":
        return "derivations"
    return folder if folder in MAY_USE else "core"


def imports(module):
    path, found = FILES[module], set()
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = (f"{base}.{alias.name}" for alias in node.names)
            found |= {name if name in FILES else base for name in names}
    if module == "adaboost_reference.fitting.model":  # it imports its display only when displayed
        found = {name for name in found if part(name) != "worked"}
    return found & FILES.keys()


def test_each_part_uses_only_the_parts_below_it():
    for module in FILES.keys() - {"adaboost_reference"}:
        assert {part(other) for other in imports(module)} <= {part(module), *MAY_USE[part(module)]}


def test_there_is_no_cycle():
    order = TopologicalSorter({module: imports(module) for module in FILES}).static_order()
    assert set(order) == set(FILES)


def test_nothing_plugs_into_the_reading_path_from_within():
    used = {other for name in READING_PATH for other in imports(f"adaboost_reference.{name}")}
    names = {module.removeprefix("adaboost_reference.") for module in used}
    assert names - READING_PATH == {"arithmetic", "data", "typedefs"}


def test_only_the_commands_know_of_argparse():
    users = {
        part(module) for module, path in FILES.items() if "argparse" in path.read_text("utf-8")
    }
    assert users == {"cli"}
