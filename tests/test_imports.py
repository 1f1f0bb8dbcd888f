"""Imports point one way: cli → books, oracle, derivations → the core → formulas.py."""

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
    "cli": {"books", "oracle", "derivations", "core"},
    "books": {"core"},
    "oracle": {"core"},
    "derivations": {"core"},
    "core": set(),
}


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
    return found & FILES.keys()


def test_each_part_uses_only_the_parts_below_it():
    used = {name: set() for name in MAY_USE}
    for module in FILES:
        used[part(module)] |= {part(other) for other in imports(module)} - {part(module)}
    assert used == MAY_USE


def test_there_is_no_cycle():
    order = TopologicalSorter({module: imports(module) for module in FILES}).static_order()
    assert set(order) == set(FILES)


def test_the_formulas_need_only_their_types():
    assert imports("adaboost_reference.formulas") == {"adaboost_reference.typedefs"}
