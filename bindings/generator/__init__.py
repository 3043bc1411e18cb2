"""Writes the generated part of each binding from the public headers."""
