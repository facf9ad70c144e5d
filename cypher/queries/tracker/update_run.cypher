// Changes a run, unless another job has written to it since it was read. The caller holds the universe's lock.
// $seen: its `universe` and `uid`, and the `worker`, `status` and `calls` that it had
// $values: the properties to set
MATCH (run:TrackerRun {universe: $seen.universe, uid: $seen.uid}) USING INDEX run:TrackerRun(universe, uid)
WHERE coalesce(run.worker, '') = coalesce($seen.worker, '') AND run.status = $seen.status AND run.calls = $seen.calls
SET run += $values
RETURN run.uid AS uid
