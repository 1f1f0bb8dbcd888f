"""What the oracle says, and all of its wording."""
