"""Extracted records measured against labelled ones, which are called gold."""
