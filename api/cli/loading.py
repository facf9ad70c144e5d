"""Loads the driver and the schema, which is most of what a command costs when no server runs it."""

import gc
import sys
from importlib import import_module

# The driver imports these if they are installed, only so that their values can be parameters. Ours never are.
_NOT_FOR_THE_DRIVER = ("pandas", "pyarrow")


def load_driver() -> None:
    hidden = [name for name in _NOT_FOR_THE_DRIVER if name not in sys.modules]
    # None makes an import fail.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        _load_for_good("graph.store.database")
    finally:
        for name in hidden:
            del sys.modules[name]


def load_schema() -> None:
    _load_for_good("api.operations")


def _load_for_good(module: str) -> None:
    """What an import makes lasts, so the collector need not go over it, then or later."""
    if module not in sys.modules:
        gc.disable()
        try:
            import_module(module)
            gc.freeze()
        finally:
            gc.enable()
