// Moves a reader's bookmark.
// $universe: its id
// $reader: the bookmark's
// $place: the properties that change
MERGE (bookmark:SearchBookmark {universe: $universe, reader: $reader})
SET bookmark += $place
