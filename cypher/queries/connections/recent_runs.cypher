// The runs of models that a token has caused lately, newest first. One that has not ended counts as one call.
// $universe: its id
// $token: its id
// $since: the order after which they began
MATCH (run:ModelRun) USING INDEX run:ModelRun(universe, order, uid)
WHERE run.universe = $universe AND run.order > $since AND run.uid IS NOT NULL AND run.token = $token
RETURN run.order AS order, CASE WHEN run.calls > 1 THEN run.calls ELSE 1 END AS calls
ORDER BY order DESC
