// Relationships and placements, so that a network is read without passing every other claim.

CREATE INDEX relationship_order IF NOT EXISTS FOR (n:Relationship) ON (n.universe, n.order);
CREATE INDEX placement_order IF NOT EXISTS FOR (n:Placement) ON (n.universe, n.order);
