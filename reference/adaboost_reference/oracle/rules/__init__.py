"""The rules that one recorded run must obey."""
