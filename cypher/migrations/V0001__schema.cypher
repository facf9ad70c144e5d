// Uniqueness constraints, and the range indexes that reads and the gate seek.

CREATE CONSTRAINT migration_version IF NOT EXISTS FOR (n:Migration) REQUIRE n.version IS UNIQUE;

// The library
CREATE CONSTRAINT omniverse_uid IF NOT EXISTS FOR (n:Omniverse) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT multiverse_uid IF NOT EXISTS FOR (n:Multiverse) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT multiverse_key IF NOT EXISTS FOR (n:Multiverse) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT archetype_uid IF NOT EXISTS FOR (n:Archetype) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT archetype_key IF NOT EXISTS FOR (n:Archetype) REQUIRE n.key IS UNIQUE;

// Universes and who may enter them
CREATE CONSTRAINT universe_uid IF NOT EXISTS FOR (n:Universe) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT universe_key IF NOT EXISTS FOR (n:Universe) REQUIRE n.key IS UNIQUE;
CREATE INDEX universe_sort IF NOT EXISTS FOR (n:Universe) ON (n.sort);
CREATE CONSTRAINT token_uid IF NOT EXISTS FOR (n:Token) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT token_digest IF NOT EXISTS FOR (n:Token) REQUIRE n.digest IS UNIQUE;
CREATE INDEX token_universe IF NOT EXISTS FOR (n:Token) ON (n.universe);

// Evidence
CREATE CONSTRAINT source_uid IF NOT EXISTS FOR (n:Source) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT source_number IF NOT EXISTS FOR (n:Source) REQUIRE (n.universe, n.number) IS UNIQUE;
CREATE CONSTRAINT source_digest IF NOT EXISTS FOR (n:Source) REQUIRE (n.universe, n.digest) IS UNIQUE;
CREATE CONSTRAINT passage_uid IF NOT EXISTS FOR (n:Passage) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX passage_position IF NOT EXISTS FOR (n:Passage) ON (n.universe, n.source, n.position);

// The gate
CREATE CONSTRAINT review_uid IF NOT EXISTS FOR (n:Review) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT review_number IF NOT EXISTS FOR (n:Review) REQUIRE (n.universe, n.number) IS UNIQUE;
CREATE CONSTRAINT review_retry IF NOT EXISTS FOR (n:Review) REQUIRE (n.universe, n.retry_key) IS UNIQUE;
CREATE INDEX review_serial IF NOT EXISTS FOR (n:Review) ON (n.universe, n.serial);
CREATE CONSTRAINT change_position IF NOT EXISTS FOR (n:Change) REQUIRE (n.review, n.position) IS UNIQUE;
CREATE CONSTRAINT commit_number IF NOT EXISTS FOR (n:Commit) REQUIRE (n.universe, n.number) IS UNIQUE;

// Canon
CREATE CONSTRAINT identity_uid IF NOT EXISTS FOR (n:Identity) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT record_version IF NOT EXISTS FOR (n:Record) REQUIRE (n.universe, n.uid, n.since) IS UNIQUE;
CREATE INDEX record_opened IF NOT EXISTS FOR (n:Record) ON (n.universe, n.since);
CREATE INDEX record_closed IF NOT EXISTS FOR (n:Record) ON (n.universe, n.until);
CREATE INDEX claim_order IF NOT EXISTS FOR (n:Claim) ON (n.universe, n.order);
CREATE INDEX claim_slot IF NOT EXISTS FOR (n:Claim) ON (n.universe, n.slot, n.rank);
CREATE INDEX claim_gist IF NOT EXISTS FOR (n:Claim) ON (n.universe, n.gist);
CREATE INDEX claim_about IF NOT EXISTS FOR ()-[r:ABOUT]-() ON (r.universe, r.entity, r.order);
CREATE INDEX ending_claim IF NOT EXISTS FOR (n:Ending) ON (n.universe, n.claim);
CREATE INDEX name_subject IF NOT EXISTS FOR (n:Name) ON (n.universe, n.subject);
CREATE INDEX name_key IF NOT EXISTS FOR (n:Name) ON (n.universe, n.key);
CREATE INDEX name_backwards IF NOT EXISTS FOR (n:Name) ON (n.universe, n.backwards);
CREATE INDEX name_sort IF NOT EXISTS FOR (n:Name) ON (n.universe, n.sort);
CREATE INDEX placement_parent IF NOT EXISTS FOR (n:Placement) ON (n.universe, n.object);
