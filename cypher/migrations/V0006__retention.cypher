// Retention policies, and the log of what they pruned.

CREATE CONSTRAINT retention_policy_uid IF NOT EXISTS FOR (n:RetentionPolicy) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT pruning_uid IF NOT EXISTS FOR (n:Pruning) REQUIRE (n.universe, n.uid) IS UNIQUE;
