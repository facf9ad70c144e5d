"""Checks the models without loading or fetching any, and asks the language model's endpoint only for its list."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from pydantic import SecretStr

from graph.checkup.findings import Finding, failure, fine, skipped, warning
from graph.errors import listed, quoted
from graph.settings import Settings
from nlp.embeddings import has_embedder
from nlp.errors import ModelUnavailableError
from nlp.llm.endpoints import Endpoint, checked_key, checked_url
from nlp.llm.errors import CallError
from nlp.llm.sending import Sender
from nlp.parser import has_parser

_PATIENCE_SECONDS = 5
_LLM = "language model"


def check_models(settings: Settings) -> Iterator[Finding]:
    yield _model("SPACY", settings.spacy_model, has_parser, settings.cache, "import of prose")
    yield _model("EMBEDDING", settings.embedding_model, has_embedder, settings.cache, "search")


def _model(name: str, model: str, has: Callable[[str, Path], bool], cache: Path, use: str) -> Finding:
    try:
        if has(model, cache):
            return fine("models", f"{model} is here.")
    except ModelUnavailableError as error:
        return failure("models", str(error), f"Correct CANONRY_{name}_MODEL, or unset it.")
    return skipped("models", f"{model} is not here yet. The first {use} downloads it.")


def check_language_model(settings: Settings) -> Iterator[Finding]:
    if not settings.llm_url:
        yield skipped(_LLM, "CANONRY_LLM_URL is not set. To try a saved connection, run: canonry model test NAME")
    elif not settings.llm_model:
        yield failure(_LLM, "CANONRY_LLM_URL is set, but CANONRY_LLM_MODEL is not.", "Set both, or neither.")
    else:
        yield _endpoint(settings.llm_url, settings.llm_model, settings.llm_key)


def _endpoint(url: str, model: str, key: SecretStr | None) -> Finding:
    checked = []
    for name, check, value in (("URL", checked_url, url), ("KEY", checked_key, key.get_secret_value() if key else "")):
        try:
            checked.append(check(value))
        except ValueError as error:
            return failure(_LLM, f"CANONRY_LLM_{name} {error}.", "Correct it.")
    try:
        with closing(Sender(Endpoint(checked[0], model, checked[1] or None))) as sender:
            names = sender.models(_PATIENCE_SECONDS)
    except CallError as error:
        return failure(_LLM, str(error), "Check that it runs, and CANONRY_LLM_URL and CANONRY_LLM_KEY.")
    trial = "To try it with one small request, run: canonry model test default"
    if not names:
        return warning(_LLM, "The endpoint answers, but lists no models.", trial)
    if model not in names:
        # Some servers answer to any name, and others add a tag to it.
        return warning(_LLM, f"The endpoint lists {listed(map(quoted, names))}, and not {quoted(model)}.", trial)
    return fine(_LLM, f"The endpoint lists {quoted(model)}.")
