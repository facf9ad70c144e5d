"""Tells whoever watches of each call to a model, as it ends."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from nlp.llm.usage import Usage


@dataclass(frozen=True)
class Call:
    has_failed: bool
    seconds: float
    input_tokens: int
    output_tokens: int


observers: set[Callable[[Call], None]] = set()


@contextmanager
def observed(usage: Usage) -> Iterator[None]:
    """A stream that its reader closes early has not failed."""
    began, read, written, has_failed = time.monotonic(), usage.input_tokens, usage.output_tokens, False
    try:
        yield
    except Exception:
        has_failed = True
        raise
    finally:
        call = Call(has_failed, time.monotonic() - began, usage.input_tokens - read, usage.output_tokens - written)
        for observer in tuple(observers):
            observer(call)
