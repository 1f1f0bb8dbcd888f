"""The conformance suite: put cases to an implementation, and judge its replies."""
