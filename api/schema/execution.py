"""How operations are executed."""

import strawberry


class QuickSchema(strawberry.Schema):
    pass
