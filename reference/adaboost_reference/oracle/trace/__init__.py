"""Traces: their format, their readers, and adapters that make them from models."""
