// An asset or an upload by id, whoever may see it.
// $universe: its id
// $uid: the asset's
MATCH (asset:Asset {universe: $universe, uid: $uid})
USING INDEX asset:Asset(universe, uid)
RETURN properties(asset) AS asset
