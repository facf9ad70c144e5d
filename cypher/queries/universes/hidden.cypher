// The hidden universes, each with its job.
MATCH (universe:Universe) WHERE universe.hidden_by IS NOT NULL
RETURN universe.uid AS uid, universe.hidden_by AS job
