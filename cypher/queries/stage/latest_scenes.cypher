// The last scenes that a view knows of a story, last first. Planned and archived ones are left out.
// $ask: a view, with a `story` that it knows, a `status` or null for any, and `present`, characters of whom one must be
//   at the scene, or null
// $rows: the most rows
WITH $ask AS ask
<<story_scenes(scene, ask.story)>> AND CASE
  WHEN scene.archived_at IS NOT NULL OR scene.status = 'PLANNED' OR NOT coalesce(scene.status = ask.status, true) THEN false
  WHEN ask.present IS NULL THEN <<scene_open(scene)>>
  WHEN none(one IN coalesce(scene.participants, []) WHERE <<surviving(one)>> IN ask.present) THEN false
  ELSE <<scene_open(scene)>>
END
WITH scene ORDER BY scene.universe DESC, scene.story DESC, scene.serial DESC LIMIT $rows
RETURN properties(scene) AS scene
