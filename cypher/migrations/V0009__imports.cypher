// Imported files and what comes with them: assets, cards, and the runs of a language model.

// Two notes may have one text.
DROP CONSTRAINT source_digest IF EXISTS;
CREATE INDEX source_file IF NOT EXISTS FOR (n:Source) ON (n.universe, n.digest);
CREATE CONSTRAINT import_run_uid IF NOT EXISTS FOR (n:ImportRun) REQUIRE (n.universe, n.uid) IS UNIQUE;

CREATE CONSTRAINT asset_uid IF NOT EXISTS FOR (n:Asset) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX asset_source IF NOT EXISTS FOR (n:Asset) ON (n.universe, n.source);
CREATE INDEX asset_entity IF NOT EXISTS FOR (n:Asset) ON (n.universe, n.entity);
CREATE INDEX asset_digest IF NOT EXISTS FOR (n:Asset) ON (n.universe, n.digest);
CREATE CONSTRAINT chunk_position IF NOT EXISTS FOR (n:Chunk) REQUIRE (n.universe, n.content, n.position) IS UNIQUE;

CREATE CONSTRAINT card_uid IF NOT EXISTS FOR (n:Card) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT card_key IF NOT EXISTS FOR (n:Card) REQUIRE n.key IS UNIQUE;

CREATE CONSTRAINT model_connection_uid IF NOT EXISTS FOR (n:ModelConnection) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT model_connection_key IF NOT EXISTS FOR (n:ModelConnection) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT tracker_run_uid IF NOT EXISTS FOR (n:TrackerRun) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX tracker_run_source IF NOT EXISTS FOR (n:TrackerRun) ON (n.universe, n.source);
CREATE CONSTRAINT tracker_window_position IF NOT EXISTS
FOR (n:TrackerWindow) REQUIRE (n.universe, n.run, n.position) IS UNIQUE;
