// The active scenes of all the stories that are being played, each with its universe's head.
MATCH (story:Story) USING INDEX story:Story(driver)
WHERE story.driver > '' AND story.status = 'ACTIVE' AND story.archived_at IS NULL
CALL (story) {
  MATCH (universe:Universe {uid: story.universe}) USING INDEX universe:Universe(uid)
  WHERE universe.deleted_at IS NULL
  RETURN universe.head AS head
}
WITH head, story, {universe: story.universe} AS ask
CALL (ask, story) {
  <<story_scenes(scene, story.uid)>> AND scene.status = 'ACTIVE' AND scene.archived_at IS NULL
  RETURN scene
}
RETURN story.universe AS universe, head, scene.uid AS scene
