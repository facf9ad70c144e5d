// How many entities pass a filter.
// $asks: views, each with a filter
UNWIND $asks AS ask
CALL (ask) {
  <<entities_wanted(name)>>
  RETURN count(name) AS total
}
RETURN ask.n AS n, total
