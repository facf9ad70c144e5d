// Draws again the edges that the records of a commit imply.
// $universe: its id
// $commit: the commit's number
<<linked()>>
