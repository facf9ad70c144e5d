// The source that a file was imported as.
// $universe: its id
// $digest: of the file's text
MATCH (source:Source {universe: $universe, digest: $digest})
USING INDEX source:Source(universe, digest)
RETURN properties(source) AS source
