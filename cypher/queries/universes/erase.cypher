// Deletes some of a universe's nodes, and says how many. Search's are left to `search/forget`.
// Changes go before the reviews by which they are found, and records before the nodes where their edges meet.
// $universe: its id
// $rows: the most nodes
CALL () {
  MATCH (node:Token) USING INDEX node:Token(universe)
  WHERE node.universe = $universe RETURN node
  UNION ALL
  MATCH (review:Review) USING INDEX review:Review(universe, number)
  WHERE review.universe = $universe AND review.number IS NOT NULL
  CALL (review) {
    MATCH (node:Change) USING INDEX node:Change(review, position)
    WHERE node.review = review.uid AND node.position IS NOT NULL RETURN node
  }
  RETURN node
  UNION ALL
  MATCH (node:Review) USING INDEX node:Review(universe, number)
  WHERE node.universe = $universe AND node.number IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Record) USING INDEX node:Record(universe, since)
  WHERE node.universe = $universe AND node.since IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Commit) USING INDEX node:Commit(universe, number)
  WHERE node.universe = $universe AND node.number IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Identity) USING INDEX node:Identity(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Passage) USING INDEX node:Passage(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Reading) USING INDEX node:Reading(universe, source)
  WHERE node.universe = $universe AND node.source IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:TrackerWindow) USING INDEX node:TrackerWindow(universe, run, position)
  WHERE node.universe = $universe AND node.run IS NOT NULL AND node.position IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:TrackerRun) USING INDEX node:TrackerRun(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:ModelRun) USING INDEX node:ModelRun(universe, order, uid)
  WHERE node.universe = $universe AND node.order IS NOT NULL AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:ImportRun) USING INDEX node:ImportRun(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Asset) USING INDEX node:Asset(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  // Few at a time, since a transaction holds all that it deletes in memory.
  MATCH (node:Chunk) USING INDEX node:Chunk(universe, content, position)
  WHERE node.universe = $universe AND node.content IS NOT NULL AND node.position IS NOT NULL RETURN node LIMIT 64
  UNION ALL
  MATCH (node:Source) USING INDEX node:Source(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Scene) USING INDEX node:Scene(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Story) USING INDEX node:Story(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Pruning) USING INDEX node:Pruning(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:RetentionPolicy) USING INDEX node:RetentionPolicy(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:HouseRule) USING INDEX node:HouseRule(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:PersonaPart) USING INDEX node:PersonaPart(universe, persona)
  WHERE node.universe = $universe AND node.persona IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Protection) USING INDEX node:Protection(universe, claim)
  WHERE node.universe = $universe AND node.claim IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Quarantined) USING INDEX node:Quarantined(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:SceneTimeline) USING INDEX node:SceneTimeline(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:SealedRange) USING INDEX node:SealedRange(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Summary) USING INDEX node:Summary(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:StageCache) USING INDEX node:StageCache(universe, scene)
  WHERE node.universe = $universe AND node.scene IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Telling) USING INDEX node:Telling(universe, scene)
  WHERE node.universe = $universe AND node.scene IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Game) USING INDEX node:Game(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Annotation) USING INDEX node:Annotation(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Recap) USING INDEX node:Recap(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Thread) USING INDEX node:Thread(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Outline) USING INDEX node:Outline(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:Mystery) USING INDEX node:Mystery(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
  UNION ALL
  MATCH (node:WhatIf) USING INDEX node:WhatIf(universe, uid)
  WHERE node.universe = $universe AND node.uid IS NOT NULL RETURN node
}
WITH node LIMIT $rows
DETACH DELETE node
RETURN count(*) AS deleted
