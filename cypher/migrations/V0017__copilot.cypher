// The co-pilot: recorded games, and a keeper's plans.

CREATE CONSTRAINT game_uid IF NOT EXISTS FOR (n:Game) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX game_story IF NOT EXISTS FOR (n:Game) ON (n.universe, n.story);
CREATE CONSTRAINT annotation_uid IF NOT EXISTS FOR (n:Annotation) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX annotation_story IF NOT EXISTS FOR (n:Annotation) ON (n.universe, n.story);
CREATE CONSTRAINT recap_uid IF NOT EXISTS FOR (n:Recap) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX recap_story IF NOT EXISTS FOR (n:Recap) ON (n.universe, n.story);
CREATE CONSTRAINT thread_uid IF NOT EXISTS FOR (n:Thread) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX thread_story IF NOT EXISTS FOR (n:Thread) ON (n.universe, n.story);
CREATE CONSTRAINT outline_uid IF NOT EXISTS FOR (n:Outline) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX outline_story IF NOT EXISTS FOR (n:Outline) ON (n.universe, n.story);
CREATE CONSTRAINT mystery_uid IF NOT EXISTS FOR (n:Mystery) REQUIRE (n.universe, n.uid) IS UNIQUE;
CREATE INDEX mystery_story IF NOT EXISTS FOR (n:Mystery) ON (n.universe, n.story);
CREATE CONSTRAINT what_if_uid IF NOT EXISTS FOR (n:WhatIf) REQUIRE (n.universe, n.uid) IS UNIQUE;
