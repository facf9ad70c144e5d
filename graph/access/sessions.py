"""What a browser keeps in place of its token. It is no use as one, and ends when the token does."""

from hashlib import sha256

from itsdangerous import BadData, TimestampSigner

from graph.access.tokens import holders
from graph.access.viewer import Viewer
from graph.errors import UnauthenticatedError
from graph.store.database import Store

SESSION_SECONDS = 90 * 24 * 60 * 60
_LONGEST = 200


class _Signer(TimestampSigner):
    def __init__(self, secret: str) -> None:
        super().__init__(secret, salt="session", key_derivation="hmac", digest_method=sha256)


class _Backdating(_Signer):
    def get_timestamp(self) -> int:
        # Another process may check it by a slower clock.
        return super().get_timestamp() - 60


def open_session(store: Store, viewer: Viewer) -> str:
    uid = viewer.token
    if not (holder := holders(store, {uid}).get(uid)):
        raise UnauthenticatedError("This token was revoked.")
    return _Backdating(holder[1]).sign(uid).decode()


def resume_session(store: Store, session: str) -> Viewer:
    uid = session.partition(".")[0]
    if 0 < len(session) <= _LONGEST and (holder := holders(store, {uid}).get(uid)):
        viewer, secret = holder
        try:
            _Signer(secret).unsign(session, max_age=SESSION_SECONDS)
            return viewer
        except BadData:
            pass
    raise UnauthenticatedError("You are not signed in, or your token was revoked.")
