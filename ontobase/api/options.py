"""Keyword options, checked at run time as their `TypedDict` states them."""

from collections.abc import Mapping
from typing import Any


def check_options(options: Mapping[str, Any], known: type) -> None:
    """`known` is the `TypedDict` of a function's options."""
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}; there are {', '.join(known.__annotations__)}")
