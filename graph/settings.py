"""Every setting, read from `CANONRY_*` environment variables."""

from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from graph.limits import Limits
from nlp.llm.endpoints import LARGEST_CONTEXT, SMALLEST_CONTEXT, Endpoint


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix="CANONRY_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("canonry", appauthor=False))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("canonry", appauthor=False))
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_patience: float = Field(default=2, ge=1, allow_inf_nan=False)
    admin_token: SecretStr | None = None
    mcp_token: SecretStr | None = None
    metrics_token: SecretStr | None = None
    public_url: str | None = None
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = ("127.0.0.1", "::1")
    shutdown_seconds: int = Field(default=20, ge=0, le=86_400)
    background_work: bool = True
    log_to: Literal["file", "stderr"] = "file"
    log_format: Literal["text", "json"] = "text"
    log_requests: bool = True
    log_error_text: bool = False
    log_megabytes: float = Field(default=20, gt=0, allow_inf_nan=False)
    allowed_origins: Annotated[tuple[str, ...], NoDecode] = ()
    maven_mirror: str | None = None
    spacy_model: str = "en_core_web_sm"
    embedding_model: str = "Xenova/all-MiniLM-L6-v2#onnx/model_quantized.onnx"
    llm_url: str | None = None
    llm_model: str | None = None
    llm_key: SecretStr | None = None
    llm_context: int = Field(default=Endpoint.context_tokens, ge=SMALLEST_CONTEXT, le=LARGEST_CONTEXT)
    archive_folder: Path | None = None
    archive_hours: float = Field(default=24, ge=0, allow_inf_nan=False)
    archives_kept: int = Field(default=7, ge=1)
    archive_before_migration: bool = True

    @property
    def archives(self) -> Path:
        return self.archive_folder or self.home / "archives"

    @field_validator("home", "cache", "archive_folder")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().resolve()

    @field_validator("allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _comma_separated(cls, origins: object) -> object:
        if isinstance(origins, str):
            return tuple(origin.rstrip("/") for origin in origins.replace(",", " ").split())
        return origins

    @field_validator("trusted_proxies")
    @classmethod
    def _addresses(cls, proxies: tuple[str, ...]) -> tuple[str, ...]:
        # uvicorn would take a slip for a name, and trust nobody without a word.
        if proxies in (("none",), ("*",)):
            return () if proxies == ("none",) else proxies
        try:
            return tuple(str(ip_network(each)) for each in proxies)
        except ValueError:
            raise ValueError("must be addresses or networks such as 10.0.0.0/8, or else * or none") from None

    @field_validator("public_url")
    @classmethod
    def _origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url := url.strip().rstrip("/"))
        is_origin = url.lower() == f"{parts.scheme}://{parts.netloc.lower()}" and not set(url) & set("@ ")
        if not (is_origin and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0):
            raise ValueError("must be like https://canon.example.org, with no path")
        return url.lower()

    @field_validator("metrics_token")
    @classmethod
    def _its_own(cls, token: SecretStr | None, earlier: ValidationInfo) -> SecretStr | None:
        if token and token == earlier.data.get("admin_token"):
            raise ValueError("must not be the admin token")
        return token
