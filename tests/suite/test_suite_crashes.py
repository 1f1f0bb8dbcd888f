"""The reason and the user's own line, from crashes in the form that each language prints."""

import pytest

from adaboost_reference.oracle.suite.crash import (
    MAX_REASON,
    Crash,
    Place,
    from_exception,
    from_text,
)

CHATTER = "round 1\nerror: 0.3\nError: 0.25\n"
CRASHES = {
    "Go": (
        "panic: runtime error: index out of range [3] with length 3\n\ngoroutine 1 [running]:\n"
        "panic({0x4a, 0xc0})\n\t/usr/local/go/src/runtime/panic.go:785 +0x132\n"
        "main.best(...)\n\t/home/me/boost.go:41 +0x1d\nmain.main()\n\t/home/me/main.go:9 +0x2\n",
        "panic: runtime error: index out of range [3] with length 3",
        Place("/home/me/boost.go", 41),
    ),
    "Java": (
        'Exception in thread "main" java.lang.IndexOutOfBoundsException: Index 0\r\n'
        "\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\r\n"
        "\tat Boost.best(Boost.java:12)\r\n" + "\tat Boost.main(Boost.java:2)\r\n" * 9,
        'Exception in thread "main" java.lang.IndexOutOfBoundsException: Index 0',
        Place("Boost.java", 12),
    ),
    "JavaScript": (
        "/me/b.js:1\nreturn [][0].x\n    ^\n\nTypeError: Cannot read properties of undefined\n"
        "    at min (/me/node_modules/m/m.js:7:1)\n    at best (/me/b.js:1:31)\n"
        "    at Module._compile (node:internal/modules/cjs/loader:1521:14)\n",
        "TypeError: Cannot read properties of undefined",
        Place("/me/b.js", 1),
    ),
    "Rust": (
        "thread 'main' panicked at src/main.rs:2:5:\nno stump\nnote: run with RUST_BACKTRACE=1\n",
        "thread 'main' panicked at src/main.rs:2:5: no stump",
        Place("src/main.rs", 2),
    ),
    "C": (
        "a: a.c:2: main: Assertion `1<0' failed.\n",
        "a: a.c:2: main: Assertion `1<0' failed.",
        Place("a.c", 2),
    ),
    "R": (
        "Error in f(NaN) : \n  a long message\nExecution halted\n",
        "Error in f(NaN) : a long message",
        None,
    ),
    "Python": (
        'Traceback (most recent call last):\n  File "/me/b.py", line 3, in fit\n    tree.fit(X)\n'
        '  File "/env/site-packages/trees.py", line 9, in fit\n    raise ValueError(text)\n'
        "ValueError: NaN in the weights\n",
        "ValueError: NaN in the weights",
        Place("/me/b.py", 3, "tree.fit(X)"),
    ),
}


@pytest.mark.parametrize(("text", "reason", "place"), CRASHES.values(), ids=CRASHES)
def test_each_language(text, reason, place):
    assert from_text(CHATTER + text) == Crash(reason, place)


def test_printing_about_errors_is_no_crash():
    assert from_text(CHATTER) is None


def test_a_long_reason_is_cut():
    assert from_exception(KeyError()).reason == "KeyError"
    assert len(from_exception(ValueError("x" * MAX_REASON)).reason) == MAX_REASON
