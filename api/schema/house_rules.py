"""House rules."""

from datetime import datetime

import strawberry

from api.context import Info
from api.schema.scenes import Scene, scene_called
from api.schema.stories import Story, story_called
from graph.canon.view import View
from graph.house_rules import models
from graph.house_rules.models import RuleScope, RuleTarget

strawberry.enum(RuleScope, description="Where a house rule holds. ROLL is the next matching roll in a scene.")
strawberry.enum(RuleTarget, description="What a house rule changes. A CUSTOM one is text for the narrator.")


@strawberry.type(
    description="A departure from the game system. Of those that match, the narrowest wins, then the newest."
)
class HouseRule:
    view: strawberry.Private[View]
    rule: strawberry.Private[models.HouseRule]
    id: strawberry.ID
    scope: RuleScope
    target: RuleTarget
    applies_to: str | None
    value: str
    reason: str | None
    author: str
    created_at: datetime
    times_used: int | None = strawberry.field(description="Null but for those who see every scene.")
    ended_at: datetime | None = strawberry.field(description="When it was withdrawn or spent.")

    @classmethod
    def of(cls, view: View, rule: models.HouseRule) -> "HouseRule":
        return cls(
            view=view,
            rule=rule,
            id=strawberry.ID(rule.uid),
            scope=RuleScope(rule.scope),
            target=RuleTarget(rule.target),
            applies_to=rule.applies_to,
            value=rule.value,
            reason=rule.reason,
            author=rule.author,
            created_at=rule.created_at,
            times_used=rule.times_used if view.sees_all else None,
            ended_at=rule.ended_at,
        )

    @strawberry.field
    async def story(self, info: Info) -> Story | None:
        return await story_called(info, self.view, self.rule.story) if self.rule.story else None

    @strawberry.field
    async def scene(self, info: Info) -> Scene | None:
        return await scene_called(info, self.view, self.rule.scene) if self.rule.scene else None
