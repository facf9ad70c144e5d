"""The settings that bound what one request or client may ask for."""

from pydantic import BaseModel


class Limits(BaseModel):
    pass
