"""Hands freed memory back to the system."""

import ctypes
import sys


def release_freed_memory() -> None:
    """Linux's C library keeps what a thread frees for that thread's heap, and every film has new threads."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
