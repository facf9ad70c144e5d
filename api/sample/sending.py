"""The sample's side of GraphQL: one operation at a time, and any failure stops the load."""

from api.operations import execute
from api.sample.world import Json
from graph.errors import CanonryError
from graph.store.database import Store

ERRORS = "userErrors { code message }"


class SampleError(CanonryError):
    code = "CONFLICT"

    def __init__(self, cause: str) -> None:
        super().__init__(f"The sample world could not be loaded: {cause}")


def send(store: Store, operation: str, may_be_taken: bool = False, /, **variables: object) -> Json:
    """The value of the operation's one field. With `may_be_taken`, a name that is taken is no failure."""
    reply = execute(store, operation, variables)
    if "errors" in reply:
        raise SampleError(reply["errors"][0]["message"])
    value: Json = next(iter(reply["data"].values()))
    for error in value.get("userErrors", ()):
        if not (may_be_taken and error["code"] == "NAME_TAKEN"):
            raise SampleError(error["message"])
    return value
