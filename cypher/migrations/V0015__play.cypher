// Play: game systems, personas, timelines, sealed ranges and what a scene keeps at hand.

CREATE CONSTRAINT game_system_uid IF NOT EXISTS FOR (n:GameSystem) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT game_system_key IF NOT EXISTS FOR (n:GameSystem) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT persona_uid IF NOT EXISTS FOR (n:Persona) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT persona_key IF NOT EXISTS FOR (n:Persona) REQUIRE n.key IS UNIQUE;

CREATE CONSTRAINT house_rule_uid IF NOT EXISTS FOR (n:HouseRule) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT persona_part_persona IF NOT EXISTS FOR (n:PersonaPart) REQUIRE (n.universe, n.persona) IS UNIQUE;
CREATE CONSTRAINT protection_claim IF NOT EXISTS FOR (n:Protection) REQUIRE (n.universe, n.claim) IS UNIQUE;
CREATE CONSTRAINT quarantined_uid IF NOT EXISTS FOR (n:Quarantined) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT scene_timeline_uid IF NOT EXISTS FOR (n:SceneTimeline) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT sealed_range_uid IF NOT EXISTS FOR (n:SealedRange) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT summary_uid IF NOT EXISTS FOR (n:Summary) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE CONSTRAINT stage_cache_scene IF NOT EXISTS FOR (n:StageCache) REQUIRE (n.universe, n.scene) IS UNIQUE;
CREATE CONSTRAINT telling_scene IF NOT EXISTS FOR (n:Telling) REQUIRE (n.universe, n.scene) IS UNIQUE;

CREATE INDEX story_driver IF NOT EXISTS FOR (n:Story) ON (n.driver);
CREATE INDEX scene_timeline_scene IF NOT EXISTS FOR (n:SceneTimeline) ON (n.universe, n.scene);
CREATE CONSTRAINT sealed_range_start IF NOT EXISTS FOR (n:SealedRange) REQUIRE (n.universe, n.scene, n.start) IS UNIQUE;
CREATE INDEX sealed_range_story IF NOT EXISTS FOR (n:SealedRange) ON (n.universe, n.story, n.serial);
CREATE INDEX sealed_range_waiting IF NOT EXISTS FOR (n:SealedRange) ON (n.waiting);
CREATE INDEX summary_range IF NOT EXISTS FOR (n:Summary) ON (n.universe, n.range);
