// The ids of all universes, the deleted ones among them.
MATCH (universe:Universe) WHERE universe.hidden_by IS NULL
RETURN universe.uid AS uid ORDER BY uid
