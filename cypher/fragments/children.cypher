// children(@name): matches the chief name of each entity that is inside the ask's `parent`, but for its `orphan`.
MATCH (_placed:Placement) USING INDEX _placed:Placement(universe, object)
WHERE _placed.universe = ask.universe AND _placed.object = ask.parent AND _placed.subject <> ask.orphan
WITH ask, CASE WHEN <<visible_status(_placed)>> = 'CURRENT' THEN _placed.subject END AS _uid
<<named(@name, _uid)>>
