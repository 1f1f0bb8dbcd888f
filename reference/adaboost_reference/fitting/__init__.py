"""`boost` and its model: checked arguments, weak learners and the tuned stump search."""
