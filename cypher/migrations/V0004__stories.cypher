// Stories, scenes and turns. A turn is also a passage, whose index on position orders a scene's turns.

CREATE CONSTRAINT story_uid IF NOT EXISTS FOR (n:Story) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX story_key IF NOT EXISTS FOR (n:Story) ON (n.universe, n.key);

CREATE CONSTRAINT scene_uid IF NOT EXISTS FOR (n:Scene) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX scene_key IF NOT EXISTS FOR (n:Scene) ON (n.universe, n.key);
CREATE INDEX scene_story IF NOT EXISTS FOR (n:Scene) ON (n.universe, n.story, n.serial);

CREATE CONSTRAINT turn_uid IF NOT EXISTS FOR (n:Turn) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX turn_story IF NOT EXISTS FOR (n:Turn) ON (n.universe, n.story);
CREATE INDEX turn_serial IF NOT EXISTS FOR (n:Turn) ON (n.universe, n.serial);
