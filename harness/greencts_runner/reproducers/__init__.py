"""Writes a failure as one source file that needs only the vendor's compiler and driver.

docs/reproducers.md describes the result, and the transcripts and dialects that it is made from.
"""

from .recording import Reproducer, reproduce, reproduce_case

__all__ = ["Reproducer", "reproduce", "reproduce_case"]
