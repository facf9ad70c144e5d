// The findable entries that best match some words.
// $asks: views, each with a Lucene `query`, in which only the words add to the score
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  CALL db.index.fulltext.queryNodes('search_words', ask.query) YIELD node AS entry, score
  WHERE score > 0 AND entry.universe = ask.universe
  <<findable(entry)>>
  RETURN entry, score LIMIT $rows
}
RETURN ask.n AS n, entry.target AS target, entry.finds AS finds, entry.place AS place, score,
  CASE WHEN entry.is_name THEN entry.words END AS name
