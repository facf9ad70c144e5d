// How many entities are inside one.
// $asks: views, each with a `parent` and an `orphan`
UNWIND $asks AS ask
CALL (ask) {
  <<children(name)>>
  RETURN count(name) AS total
}
RETURN ask.n AS n, total
