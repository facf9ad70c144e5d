// A scene with its story, how far it is played and sealed, and what tells whether its cached stage is still good.
// $universe: its id
// $scene: its id
WITH {universe: $universe} AS ask
MATCH (scene:Scene {universe: $universe, uid: $scene}) USING INDEX scene:Scene(universe, uid)
MATCH (story:Story {universe: $universe, uid: scene.story}) USING INDEX story:Story(universe, uid)
WITH ask, scene, story, coalesce(head(COLLECT {
  MATCH (sealed:SealedRange) USING INDEX sealed:SealedRange(universe, scene, start)
  WHERE sealed.universe = $universe AND sealed.scene = $scene AND sealed.start IS NOT NULL
  RETURN sealed.stop ORDER BY sealed.universe DESC, sealed.scene DESC, sealed.start DESC LIMIT 1
}), 0) AS stop
RETURN properties(scene) AS scene, properties(story) AS story, stop AS sealed,
  coalesce((<<last_turn(scene)>>).position + 1, 0) AS length,
  head(COLLECT {
    MATCH (first:Passage {universe: $universe, source: $scene, position: stop})
    USING INDEX first:Passage(universe, source, position)
    RETURN first.created_at
  }) AS unsealed_since,
  COLLECT {
    MATCH (timeline:SceneTimeline {universe: $universe, scene: $scene}) USING INDEX timeline:SceneTimeline(universe, scene)
    RETURN properties(timeline) ORDER BY timeline.ordinal
  } AS timelines,
  head(COLLECT {
    MATCH (cache:StageCache {universe: $universe, scene: $scene}) USING INDEX cache:StageCache(universe, scene)
    RETURN properties(cache)
  }) AS cache,
  head(COLLECT {
    MATCH (review:Review) USING INDEX review:Review(universe, serial)
    WHERE review.universe = $universe AND review.serial IS NOT NULL
    RETURN review.serial ORDER BY review.universe DESC, review.serial DESC LIMIT 1
  }) AS newest_review,
  head(COLLECT {
    MATCH (other:SealedRange) USING INDEX other:SealedRange(universe, story, serial)
    WHERE other.universe = $universe AND other.story = story.uid AND other.serial IS NOT NULL
    RETURN other.serial ORDER BY other.universe DESC, other.story DESC, other.serial DESC LIMIT 1
  }) AS newest_range
