// A run by id.
// $universe: its universe's id
// $uid: its id
MATCH (run:TrackerRun {universe: $universe, uid: $uid}) USING INDEX run:TrackerRun(universe, uid)
RETURN properties(run) AS run
