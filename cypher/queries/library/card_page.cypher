// A page of cards by name, without their data.
// $asks: each with a folded name as `sort`, if any, and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (stored:Card)
  WHERE ask.sort IS NULL OR stored.sort = ask.sort
  WITH ask, stored {.uid, .name, .key, .sort, .creator, .version, .tags} AS card
  <<counted_page(card, [card.sort + ' ' + card.uid])>>
}
RETURN ask.n AS n, total, rows
