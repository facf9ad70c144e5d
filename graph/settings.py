"""Every setting, read from `CANONRY_*` environment variables."""

from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import Field, SecretStr, field_validator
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
    admin_token: SecretStr | None = None
    mcp_token: SecretStr | None = None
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

    @field_validator("allowed_origins", mode="before")
    @classmethod
    def _comma_separated(cls, origins: object) -> object:
        if isinstance(origins, str):
            return tuple(origin.rstrip("/") for origin in origins.replace(",", " ").split())
        return origins
