// Slots in the order of story time, what the clock passes, and plans and declarations.

DROP INDEX claim_slot IF EXISTS;
CREATE INDEX claim_sequence IF NOT EXISTS FOR (n:Claim) ON (n.universe, n.slot, n.sequence);
CREATE INDEX claim_public_sequence IF NOT EXISTS FOR (n:Claim) ON (n.universe, n.public_slot, n.sequence);
CREATE INDEX claim_told_sequence IF NOT EXISTS FOR ()-[r:KNOWN_TO]-() ON (r.universe, r.knower, r.slot, r.sequence);

CREATE INDEX record_moment IF NOT EXISTS FOR (n:Record) ON (n.universe, n.moment);
CREATE INDEX record_ends IF NOT EXISTS FOR (n:Record) ON (n.universe, n.ends);
CREATE INDEX record_latest IF NOT EXISTS FOR (n:Record) ON (n.universe, n.latest);

CREATE INDEX arrangement_kind IF NOT EXISTS FOR (n:Arrangement) ON (n.universe, n.kind);
CREATE INDEX state_key IF NOT EXISTS FOR (n:State) ON (n.universe, n.key);
