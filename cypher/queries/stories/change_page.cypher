// A page of the changes that quote a scene's turns, in the order they were proposed.
// $asks: views that see all, each with a `scene`, a `status` or null for any, and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (scene:Scene {universe: ask.universe, uid: ask.scene}) USING INDEX scene:Scene(universe, uid)
  WITH ask, scene.serial AS made, COLLECT { <<scene_turns(turn)>> AND turn.position IS NOT NULL RETURN turn.uid } AS turns
  WHERE size(turns) > 0
  <<citing_changes(review, change, turns, made)>>
  WITH ask, review, change WHERE coalesce(change.status = ask.status, true)
  WITH ask, {review: properties(review), change: properties(change)} AS shown, [review.number, change.position] AS place
  <<counted_page(shown, place)>>
}
RETURN ask.n AS n, total, rows
