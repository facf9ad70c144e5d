// The hidden universes, each with its job.
MATCH (universe:Universe) USING INDEX universe:Universe(hidden_by) WHERE universe.hidden_by > ''
RETURN universe.uid AS uid, universe.hidden_by AS job
