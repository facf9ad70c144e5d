// The claims that cite a turn of the scenes of a story that the viewer knows, each with its endings.
// $ask: a view, with a `story`, and a `scene` if only that one is wanted
WITH $ask AS ask
<<story_scenes(scene, ask.story)>>
WITH ask, scene, CASE WHEN coalesce(scene.uid = ask.scene, true) THEN <<scene_known(scene)>> END AS known WHERE known
MATCH (turn:Passage) USING INDEX turn:Passage(universe, source, position)
WHERE turn.universe = ask.universe AND turn.source = scene.uid AND turn.position IS NOT NULL
CALL (turn) { MATCH (turn)<-[:SUPPORTED_BY]-(claim) RETURN claim }
WITH DISTINCT ask, claim
WITH ask, claim, CASE WHEN claim:Claim AND NOT claim.retconned THEN <<visible(claim)>> END AS wanted WHERE wanted
RETURN <<with_endings(claim)>> AS records
