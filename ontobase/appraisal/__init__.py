"""Appraisal: what a deposited folder holds, found without changing a byte of it."""
