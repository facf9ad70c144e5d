// Turns by id.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
<<known_turn(turn, ask.uid)>>
RETURN ask.n AS n, properties(turn) AS passage
