"""How a call fails. Each message is one line, fit to show a keeper, and holds neither the key nor the URL."""


class CallError(Exception):
    """This request got no usable reply. Another might."""


class EndpointError(CallError):
    """No request is likely to get one, so more should not be sent."""
