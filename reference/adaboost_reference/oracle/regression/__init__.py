"""Whether two runs are the same model and, if not, where and why they part."""
