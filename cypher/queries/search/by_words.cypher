// The findable entries that best match some words, with what it takes to score them without Lucene's statistics.
// $asks: scopes, each with a Lucene `query` in which only the words add to the score, the `roots` of words to count,
//   and perhaps `names_only`, a `fragment` that must begin a word, and a `phrase` to look out for
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  CALL db.index.fulltext.queryNodes('search_words', ask.query) YIELD node AS entry, score
  WITH ask, entry, CASE
    WHEN score <= 0 OR entry.universe <> ask.universe THEN false
    WHEN ask.names_only AND NOT entry.is_name THEN false
    ELSE ask.fragment IS NULL OR ' ' + entry.words CONTAINS ' ' + ask.fragment
  END AS matches
  WHERE matches
  <<findable(entry)>>
  RETURN entry LIMIT $rows
}
WITH ask, entry, ' ' + entry.words + ' ' AS words
RETURN collect({
  n: ask.n, target: entry.target, finds: entry.finds, place: entry.place, length: size(words),
  counts: [root IN ask.roots | size(split(words, ' ' + root)) - 1], is_verbatim: words CONTAINS ask.phrase,
  name: CASE WHEN entry.is_name THEN entry.words END
}) AS packed
