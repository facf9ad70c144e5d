// Its index entries are locks. No latch is ever committed.

CREATE CONSTRAINT latch_key IF NOT EXISTS FOR (n:Latch) REQUIRE n.key IS UNIQUE;
