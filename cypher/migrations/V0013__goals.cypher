// The few facts that carry a goal, among all of a universe's claims.

CREATE INDEX fact_goal IF NOT EXISTS FOR (n:Fact) ON (n.universe, n.goal);
