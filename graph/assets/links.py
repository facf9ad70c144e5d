"""Short-lived links to assets, for where no header can be sent. A link stands for its token, and for one asset."""

from collections.abc import Sequence
from hashlib import sha256

from itsdangerous import BadData, TimestampSigner

from graph.access.tokens import holders
from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.assets.listing import first_assets, with_id
from graph.assets.models import Asset
from graph.assets.reading import find_asset
from graph.errors import ErrorCode, UnauthenticatedError, refusal
from graph.store.database import Store
from graph.universes.universes import find_universes

LINK_SECONDS = 15 * 60
# A link stays the same for this long, so that a browser can use what it has cached.
_STEADY_SECONDS = 5 * 60
# Dated back, since another process may check it by a slower clock.
_SKEW_SECONDS = 60


class _SteadySigner(TimestampSigner):
    def get_timestamp(self) -> int:
        return (super().get_timestamp() - _SKEW_SECONDS) // _STEADY_SECONDS * _STEADY_SECONDS


def _signer(kind: type[TimestampSigner], token_secret: str, content: str) -> TimestampSigner:
    # Every process that takes the token has both halves. Nobody is ever shown the id of a content, so a holder
    # cannot make links of their own, and a link is no help in guessing an admin token.
    return kind(f"{token_secret}/{content}", salt="asset link", key_derivation="hmac", digest_method=sha256)


def make_links(store: Store, asks: Sequence[tuple[Viewer, tuple[str, str, str]]]) -> list[str]:
    """Each ask has the ids of a universe, an asset and its content."""
    held = holders(store, {viewer.token for viewer, _ in asks})
    if any(viewer.token not in held for viewer, _ in asks):
        raise UnauthenticatedError("This token is unknown or was revoked.")
    return [
        _signer(_SteadySigner, held[viewer.token][1], content).sign(f"{universe}.{uid}.{viewer.token}").decode()
        for viewer, (universe, uid, content) in asks
    ]


def follow_link(store: Store, link: str) -> Asset:
    """Every refusal is the same, so that none says whether the asset is there."""
    if (asset := _followed(store, link)) is None:
        raise refusal(ErrorCode.NOT_FOUND, "This link has expired or leads nowhere. Ask for the asset's url again.")
    return asset


def _followed(store: Store, link: str) -> Asset | None:
    parts = link.split(".")
    if len(parts) != 5 or len(link) > 500:
        return None
    ref, uid, token = parts[:3]
    holder, asset = holders(store, {token}).get(token), find_asset(store, ref, uid)
    if holder is None or asset is None:
        return None
    viewer, secret = holder
    try:
        _signer(TimestampSigner, secret, asset.content).unsign(link, max_age=LINK_SECONDS)
    except BadData:
        return None
    (universe,) = find_universes(store, [(viewer, ref)])
    return first_assets(store, [with_id(viewer, open_view(store, viewer, universe), uid)])[0] if universe else None
