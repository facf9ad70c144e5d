// A page of a universe's tokens, oldest first.
// $asks: each with a `universe` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (token:Token {universe: ask.universe})
  WITH ask, token, [token.created_at.epochMillis, token.uid] AS place
  <<counted_page(token, place)>>
}
RETURN ask.n AS n, total, rows
