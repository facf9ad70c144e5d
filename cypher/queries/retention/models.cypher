// The embedding models that have read some of a universe.
// $universe: its id
// $prefix: how the name of a model's bookmark begins
MATCH (bookmark:SearchBookmark) USING INDEX bookmark:SearchBookmark(universe, reader)
WHERE bookmark.universe = $universe AND bookmark.reader STARTS WITH $prefix
RETURN substring(bookmark.reader, size($prefix)) AS model
ORDER BY model
