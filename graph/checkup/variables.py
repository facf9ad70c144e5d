"""Checks the environment: names that are no setting, and values that are valid but unwise."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from urllib.parse import urlsplit

from graph.checkup.findings import Finding, failure, fine, warning
from graph.settings import Settings

_PREFIX = "CANONRY_"
_SHORTEST_TOKEN = 20
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def check_names(environment: Mapping[str, str]) -> Iterator[Finding]:
    known = [name.upper() for name in Settings.model_fields]
    for variable in sorted(environment):
        name = variable.upper().removeprefix(_PREFIX)
        if not variable.upper().startswith(_PREFIX) or name in known or name.startswith("TEST_"):
            continue
        message = f"{variable} is no setting, so it is ignored."
        if meant := get_close_matches(name, known, 1, cutoff=0.8):
            yield failure("settings", message, f"If you mean {_PREFIX}{meant[0]}, rename it. Otherwise unset it.")
        else:
            # Not a failure, since Kubernetes sets such variables for a service called canonry.
            yield warning("settings", message, "Unset it, or look for the right name in docs/settings.md.")


def check_values(settings: Settings) -> Iterator[Finding]:
    yield from list(_unwise(settings)) or [fine("settings", "Every value is valid.")]


def _unwise(settings: Settings) -> Iterator[Finding]:
    for name, token in (("ADMIN", settings.admin_token), ("METRICS", settings.metrics_token)):
        if token and len(token.get_secret_value()) < _SHORTEST_TOKEN:
            remedy = f"Use at least {_SHORTEST_TOKEN} random characters, as from: openssl rand -hex 24"
            yield warning("settings", f"CANONRY_{name}_TOKEN is short enough to guess.", remedy)
    public = urlsplit(settings.public_url or "")
    if public.scheme == "http" and public.hostname not in _LOOPBACK:
        message = "CANONRY_PUBLIC_URL is not HTTPS, so whoever is on the way can read players' tokens."
        yield warning("settings", message, "Beyond a network that you trust, put a proxy with HTTPS in front.")
    if public.scheme == "https" and not settings.trusted_proxies:
        message = "CANONRY_PUBLIC_URL is HTTPS, but no proxy is trusted, so cookies are not marked Secure."
        yield warning("settings", message, "Put your proxy's address in CANONRY_TRUSTED_PROXIES.")
    if "*" in settings.trusted_proxies:
        message = "CANONRY_TRUSTED_PROXIES is *, so whoever reaches the port can claim any address."
        yield warning("settings", message, "Name your proxy's address or network.")
    if settings.neo4j_password and not settings.neo4j_uri:
        message = "CANONRY_NEO4J_PASSWORD is set without CANONRY_NEO4J_URI, so the managed server is used."
        yield warning("settings", message, "Set the address too, or unset the password.")
