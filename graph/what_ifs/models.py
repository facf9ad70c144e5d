"""Its nodes, which draw no edges."""

from enum import StrEnum

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.store.node import Node, one_of, optional, strings


class WhatIfStatus(StrEnum):
    OPEN = "OPEN"
    KEPT = "KEPT"
    ADOPTED = "ADOPTED"


class WhatIf(Node):
    """Some changes that were tried out in a fork, and what followed.

    It refers to no fork. `basis` and `changes` are enough to make that again, wherever the node is restored.
    """

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    title = StringProperty(required=True)
    author = StringProperty(required=True)
    status = one_of(WhatIfStatus, required=True)
    # The commit that was forked.
    basis = IntegerProperty(required=True)
    # As the API's ChangeInput spells them, and each as a sentence.
    changes = JSONProperty(required=True)
    summaries = strings()
    report = JSONProperty(required=True)
    # The review that it was adopted as, or the name that it was kept under.
    review = optional(StringProperty())
    kept_as = optional(StringProperty())
