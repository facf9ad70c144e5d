"""The settings, or the name of the one that is wrong."""

from typing import TYPE_CHECKING

from graph.errors import SettingError

if TYPE_CHECKING:
    from graph.settings import Settings


def read_settings() -> "Settings":
    from pydantic import ValidationError

    from graph.settings import Settings

    try:
        settings = Settings()
    except ValidationError as error:
        # Not the whole of pydantic's report, which repeats the value, and that may be a password.
        first = error.errors()[0]
        raise SettingError(f"CANONRY_{'_'.join(map(str, first['loc'])).upper()}: {first['msg']}") from None
    except RuntimeError as error:
        # How pathlib refuses `~nobody` and a loop of links.
        raise SettingError(f"CANONRY_HOME or CANONRY_CACHE: {error}") from None
    if settings.home.is_file():
        raise SettingError(f"CANONRY_HOME: {settings.home} is a file, not a folder.")
    return settings
