"""Keyword options, checked at run time as their `TypedDict` states them."""

from collections.abc import Mapping, Sized
from typing import Any

from ontobase.errors import UsageError


def check_options(options: Mapping[str, Any], known: type) -> None:
    """`known` is the `TypedDict` of a function's options."""
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}; there are {', '.join(known.__annotations__)}")


def require_sources(sources: Sized) -> None:
    if not sources:
        raise UsageError("there is nothing to read; give a source")
