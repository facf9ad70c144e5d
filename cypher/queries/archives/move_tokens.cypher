// Hands a universe's tokens to the copy of it that takes its place.
// $old: its id
// $new: the copy's
MATCH (token:Token {universe: $old})
SET token.universe = $new
