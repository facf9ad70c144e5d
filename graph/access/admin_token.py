"""The admin token: a setting, or else a file made on first use."""

import os
import secrets

from filelock import FileLock

from graph.settings import Settings


def new_secret() -> str:
    return f"cnr_{secrets.token_urlsafe(32)}"


def admin_token(settings: Settings) -> str:
    if settings.admin_token:
        return settings.admin_token.get_secret_value()
    path = settings.home / "admin-token"
    settings.home.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.read_text(encoding="utf-8").strip():
            with open(path, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(new_secret() + "\n")
        return path.read_text(encoding="utf-8").strip()
