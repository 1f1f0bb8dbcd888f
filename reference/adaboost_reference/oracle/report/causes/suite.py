"""The causes that only the conformance suite can see."""

from .cause import Cause

TABLE = [
    Cause(
        "state-leak",
        None,
        "a fit depends on the fit before it",
        "clear the learners and weights when fit begins; keep none in class or global variables",
    ),
    Cause(
        "new-rows",
        "learner",
        "a classifier that is a stump on the training rows is none on new rows",
        "predict by comparing x with the stored threshold, for any x",
    ),
    Cause(
        "crash",
        None,
        "the implementation raised an exception, exited, or sent a malformed reply",
        "run it on the input shown; guard e = 0, e = ½ and columns that hold one value",
    ),
    Cause(
        "time-out",
        None,
        "the implementation did not answer in time",
        "end the loop at e = 0 and at e = ½; if it is only slow, raise --timeout",
    ),
    Cause(
        "other-labels",
        None,
        "no textbook run, however it breaks ties, gives these labels",
        "return `rounds` too, to learn the first bad number and its cause",
    ),
    Cause(
        "known-failure-passes",
        None,
        "a case that is listed as a known failure no longer fails",
        "take it off the list",
    ),
]
