// The scenes that a view knows with an id or a title, oldest first, each with its number in that view.
// $asks: views, each with a `uid`, a `key`, and a `story` or null for any
UNWIND $asks AS ask
CALL (ask) {
  MATCH (scene:Scene {universe: ask.universe, uid: ask.uid}) USING INDEX scene:Scene(universe, uid)
  RETURN scene
  UNION
  MATCH (scene:Scene {universe: ask.universe, key: ask.key}) USING INDEX scene:Scene(universe, key)
  RETURN scene
}
WITH ask, scene, CASE WHEN coalesce(scene.story = ask.story, true) THEN <<scene_known(scene)>> END AS known WHERE known
RETURN ask.n AS n, properties(scene) AS scene, <<last_turn(scene)>> AS last,
  size([other IN <<known_scenes(scene.story)>> WHERE other.serial <= scene.serial]) AS number
ORDER BY scene.serial
