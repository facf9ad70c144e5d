"""The settings that bound what one request or client may ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pydantic import BaseModel, Field


class Limits(BaseModel):
    max_body_bytes: int = Field(default=64 * 2**20, ge=1_024)
    max_query_length: int = Field(default=1_000_000, ge=1)
    max_query_tokens: int = Field(default=20_000, ge=1)
    max_query_depth: int = Field(default=30, ge=1)
    max_query_aliases: int = Field(default=500, ge=0)
    max_query_cost: int = Field(default=5_000_000, ge=1)
    # Canonry's own clients ask for pages of 500.
    max_page_size: int = Field(default=500, ge=500, le=100_000)
    max_review_changes: int = Field(default=20_000, ge=10_000)
    # For these, 0 is no limit.
    max_query_seconds: float = Field(default=60, ge=0, le=86_400)
    max_requests_per_minute: int = Field(default=12_000, ge=0)
    max_failed_sign_ins_per_minute: int = Field(default=30, ge=0)
    max_model_calls_per_hour: int = Field(default=300, ge=0)
    max_subscriptions_per_token: int = Field(default=50, ge=0)
    max_subscriptions: int = Field(default=500, ge=0)


_DEFAULTS = Limits()
_IN_FORCE = ContextVar("limits", default=_DEFAULTS)


def in_force() -> Limits:
    """Those of the operation that is running, for checks that have no store at hand."""
    return _IN_FORCE.get()


@contextmanager
def enforcing(limits: Limits) -> Iterator[None]:
    before = _IN_FORCE.get()
    _IN_FORCE.set(limits)
    try:
        yield
    finally:
        # Not `reset`, since another task may close a subscription.
        _IN_FORCE.set(before)
