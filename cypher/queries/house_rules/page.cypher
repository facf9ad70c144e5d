// A page of the house rules that a view knows, newest first: the universe's, and those of its stories and scenes.
// $asks: views, each with a `story` and a `scene` or null, whether to list the `ended`, and the place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (rule:HouseRule) USING INDEX rule:HouseRule(universe, uid)
  WHERE rule.universe = ask.universe AND rule.uid IS NOT NULL AND (ask.ended OR rule.ended_at IS NULL)
    AND coalesce(rule.story = ask.story, true) AND coalesce(rule.scene = ask.scene, true)
  WITH ask, rule, CASE
    WHEN ask.all OR rule.story IS NULL THEN true
    WHEN rule.scene IS NULL THEN true IN COLLECT {
      MATCH (story:Story {universe: ask.universe, uid: rule.story}) USING INDEX story:Story(universe, uid)
      RETURN <<story_known(story)>>
    }
    ELSE true IN COLLECT {
      MATCH (scene:Scene {universe: ask.universe, uid: rule.scene}) USING INDEX scene:Scene(universe, uid)
      RETURN <<scene_known(scene)>>
    }
  END AS known WHERE known
  WITH ask, rule, [-rule.created_at.epochMillis, rule.uid] AS place
  <<counted_page(rule, place)>>
}
RETURN ask.n AS n, total, rows
