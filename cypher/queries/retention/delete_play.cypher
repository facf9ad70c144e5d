// Deletes what play has left of some scenes and stories, and every cached stage, since any may rest on what is pruned.
// Nothing is detached, so that Neo4j itself would refuse to delete a turn that a record quotes.
// $universe: its id
// $scenes: the ids of those that go
// $stories: the ids of those that go
CALL () {
  UNWIND $scenes AS scene
  MATCH (timeline:SceneTimeline {universe: $universe, scene: scene}) USING INDEX timeline:SceneTimeline(universe, scene)
  CALL (timeline) {
    MATCH (turn:Passage) USING INDEX turn:Passage(universe, source, position)
    WHERE turn.universe = $universe AND turn.source = timeline.uid AND turn.position IS NOT NULL
    DELETE turn
  }
  DELETE timeline
}
CALL () {
  UNWIND $scenes AS scene
  MATCH (node:SealedRange) USING INDEX node:SealedRange(universe, scene, start)
  WHERE node.universe = $universe AND node.scene = scene AND node.start IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Summary) USING INDEX node:Summary(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL AND node.scene IN $scenes RETURN node
  UNION ALL
  MATCH (node:Quarantined) USING INDEX node:Quarantined(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL AND node.scene IN $scenes RETURN node
  UNION ALL
  MATCH (node:HouseRule) USING INDEX node:HouseRule(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL AND (node.scene IN $scenes OR node.story IN $stories)
  RETURN node
  UNION ALL
  MATCH (node:Game) USING INDEX node:Game(universe, story)
  WHERE node.universe = $universe AND node.story IN $stories RETURN node
  UNION ALL
  MATCH (node:Annotation) USING INDEX node:Annotation(universe, story)
  WHERE node.universe = $universe AND node.story IN $stories RETURN node
  UNION ALL
  MATCH (node:Recap) USING INDEX node:Recap(universe, story)
  WHERE node.universe = $universe AND node.story IN $stories RETURN node
  UNION ALL
  MATCH (node:Thread) USING INDEX node:Thread(universe, story)
  WHERE node.universe = $universe AND node.story IN $stories RETURN node
  UNION ALL
  MATCH (node:Outline) USING INDEX node:Outline(universe, story)
  WHERE node.universe = $universe AND node.story IN $stories RETURN node
  UNION ALL
  MATCH (node:Mystery) USING INDEX node:Mystery(universe, story)
  WHERE node.universe = $universe AND node.story IN $stories RETURN node
  UNION ALL
  MATCH (node:Telling) USING INDEX node:Telling(universe, scene)
  WHERE node.universe = $universe AND node.scene IN $scenes RETURN node
  UNION ALL
  MATCH (node:StageCache) USING INDEX node:StageCache(universe, scene)
  WHERE node.universe = $universe AND node.scene IS NOT NULL RETURN node
}
DELETE node
