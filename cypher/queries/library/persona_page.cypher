// A page of personas by name.
// $asks: each with the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (persona:Persona) USING INDEX persona:Persona(key) WHERE persona.key > ''
  <<counted_page(persona, [persona.key])>>
}
RETURN ask.n AS n, total, rows
