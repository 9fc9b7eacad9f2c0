"""Quick calls into PDFium, for what is asked of each word or object."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, c_void_p, cast
from typing import Any


def by_address(function: Any) -> Callable[..., Any]:
    """The same function with plain addresses for typed pointers, which takes a third of the time."""
    kinds = [c_void_p if hasattr(kind, "contents") else kind for kind in (function.restype, *function.argtypes)]
    return CFUNCTYPE(*kinds)(cast(function, c_void_p).value or 0)
