"""A chat request is relayed as it is, so it must not tell the model's server where to go."""

from collections.abc import Mapping
from typing import Any

from graph.access.viewer import Viewer
from graph.errors import ForbiddenError

# A gateway such as LiteLLM takes these for the host to call, in place of the one that it was set up with.
_HOSTS = ("api_base", "base_url")
# Of a message's part, or of the picture, sound, film or file in it. The model's server would fetch them.
_ADDRESSES = ("url", "image_url", "audio_url", "video_url", "file_url")


def must_name_no_host(viewer: Viewer, request: Mapping[str, Any]) -> None:
    if viewer.is_admin:
        return
    if named := next((each for each in _HOSTS if request.get(each)), None):
        raise ForbiddenError(f"Only an admin may choose a host. Leave `{named}` out of the request.")
    parts = [part for each in request["messages"] if isinstance(each.get("content"), list) for part in each["content"]]
    for part in parts:
        for holder in (part, *part.values()):
            addresses = [holder.get(each) for each in _ADDRESSES] if isinstance(holder, dict) else []
            if any(isinstance(each, str) and each[:5].lower() != "data:" for each in addresses):
                raise ForbiddenError("Only an admin may choose a host. Send a picture or a file as a data: URL.")
