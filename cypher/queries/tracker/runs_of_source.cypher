// All the runs over a source or a scene, oldest first.
// $universe: its id
// $source: the id of the source or the scene
MATCH (run:TrackerRun {universe: $universe, source: $source}) USING INDEX run:TrackerRun(universe, source)
RETURN properties(run) AS run
ORDER BY run.number, run.position
