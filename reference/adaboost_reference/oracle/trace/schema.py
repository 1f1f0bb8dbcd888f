"""The trace format as a JSON Schema. It takes each form of a field that the reader takes."""

from .fields import LEARNERS, MAX_ROUNDS, REAL_VALUED, VARIANTS, VERSION
from .numerals import DECIMAL, FRACTION

Schema = dict[str, object]

_NOT_FINITE = r"NA|[+-]?(?:[Ii][Nn][Ff](?:[Ii][Nn][Ii][Tt][Yy])?|[Nn][Aa][Nn](?:\(\w*\))?)"


def schema() -> Schema:
    trace = _object(
        required={"X": _ref("table"), "y": _ref("cells"), "rounds": {}},
        optional={
            "version": _ref("version"),
            "n_rounds": _ref("count"),
            "predictions": _ref("answers"),
            "scores": _ref("numbers_by_row"),
            "probabilities": _ref("numbers_by_row"),
            "X_eval": _ref("table"),
            "sample_weight": _ref("numbers"),
            "learning_rate": _ref("rate"),
            "variant": _ref("variant"),
            "learner": _ref("learner"),
            "leaves": _ref("boolean"),
            "exception": _ref("no_exception"),
        },
    )
    named_cells: Schema = {"type": "object", "additionalProperties": _ref("cell")}
    table = _either(_list(_ref("cells")), _list(named_cells)) | {"minItems": 1}
    kinds_of_round = ("discrete_round", "real_round")
    boxable = _objects() | _lists() | _single_values()
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Trace",
        "description": "One recorded run of AdaBoost. `check` also holds the fields to each other.",
        **trace,
        "if": {"required": ["variant"], "properties": {"variant": _ref("real_variant")}},
        "then": {"properties": {"rounds": _rounds("real_round")}},
        "else": {
            "if": _has("variant"),
            "then": {"properties": {"rounds": _rounds("discrete_round")}},
            "else": {"properties": {"rounds": _either(*map(_rounds, kinds_of_round))}},
        },
        "$defs": {"table": table} | {name: _boxable(name, kind) for name, kind in boxable.items()},
    }


def _objects() -> dict[str, Schema]:
    numbers = {
        "error": _ref("number"),
        "normalizer": _ref("number"),
        "weights": _ref("numbers"),
        "rows": _ref("indices"),
    }
    stump = _object(
        required={"feature": _ref("index"), "left": _ref("cell"), "right": _ref("cell")},
        optional={"threshold": _ref("number"), "category": _ref("string")},
    )
    discrete_round = _object(
        required={"alpha": _ref("number")},
        optional={"predictions": _ref("answers"), "stump": _ref("stump"), **numbers},
        unused=("outputs",),
    )
    real_round = _object(
        required={"outputs": _ref("numbers_by_row")},
        optional=numbers,
        unused=("alpha", "predictions", "stump"),
    )
    return {
        "discrete_round": discrete_round | _either(_has("predictions"), _has("stump")),
        "real_round": real_round | _either(_has("outputs")),
        "stump": stump,
    }


def _lists() -> dict[str, Schema]:
    items = {
        "cells": "cell",
        "answers": "answer",
        "indices": "index",
        "numbers": "number",
        "numbers_by_row": "numbers",
    }
    return {name: _either(_list(_ref(item)), _ref(item)) for name, item in items.items()}


def _single_values() -> dict[str, Schema]:
    in_a_string = rf"^\s*(?:{DECIMAL}|{FRACTION}|{_NOT_FINITE})\s*$".replace("[+-]", "[+−-]")
    above_0 = rf"^\s*(?=\+?[0.]*[1-9])(?:{DECIMAL}|{FRACTION})\s*$"
    return {
        "number": {"type": ["number", "string", "null"], "pattern": in_a_string},
        "rate": {"type": ["number", "string"], "exclusiveMinimum": 0, "pattern": above_0},
        "index": {"type": "integer", "minimum": 0},
        "count": {"type": "integer", "minimum": 1},
        "string": {"type": "string"},
        "boolean": {"type": "boolean"},
        "cell": {"type": ["number", "string", "boolean"]},
        "answer": {"type": ["number", "string", "boolean", "null"]},
        "version": {"const": VERSION},
        "variant": {"enum": list(VARIANTS)},
        "real_variant": {"enum": [name for name in VARIANTS if VARIANTS[name] in REAL_VALUED]},
        "learner": {"enum": list(LEARNERS)},
        "no_exception": {"enum": ["", False, 0]},
        "absent": {"enum": [None, {}, []]},
    }


def _object(
    required: dict[str, Schema], optional: dict[str, Schema], unused: tuple[str, ...] = ()
) -> Schema:
    absent = _ref("absent")
    properties = required | {key: _either(value, absent) for key, value in optional.items()}
    return {
        "type": "object",
        "required": list(required),
        "properties": properties | dict.fromkeys(unused, absent),
        "additionalProperties": False,
    }


def _has(key: str) -> Schema:
    return {"required": [key], "properties": {key: {"not": _ref("absent")}}}


def _rounds(name: str) -> Schema:
    return _either(_list(_ref(name)) | {"maxItems": MAX_ROUNDS}, _ref(name), _ref("absent"))


def _boxable(name: str, kind: Schema) -> Schema:
    """The value, or a list that holds it alone."""
    return _either(kind, _list(_ref(name)) | {"minItems": 1, "maxItems": 1})


def _either(*kinds: Schema) -> Schema:
    return {"anyOf": list(kinds)}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
