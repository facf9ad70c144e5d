// Takes every label but their own from a universe's identities, those that were added by hand included.
// $universe: its id
MATCH (entity:Identity) USING INDEX entity:Identity(universe, uid)
WHERE entity.universe = $universe AND entity.uid IS NOT NULL
WITH entity, [label IN labels(entity) WHERE label <> 'Identity'] AS labels
REMOVE entity:$(labels)
