// counted_page(@node, @place): of the rows so far, how many there are and those of the ask's page.
// For short lists, which are sorted whole.
WITH ask, @node, @place AS _place ORDER BY _place
WITH count(@node) AS total,
  collect(CASE WHEN ask.after IS NULL OR _place > ask.after THEN {node: properties(@node), place: _place} END) AS _rest
RETURN total, _rest[..$rows] AS rows
