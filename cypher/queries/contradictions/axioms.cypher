// The axioms that carry a rule, each with its endings.
// $ask: a view
WITH $ask AS ask
MATCH (axiom:Axiom) USING INDEX axiom:Axiom(universe, order)
WHERE axiom.universe = ask.universe AND axiom.order IS NOT NULL
WITH ask, axiom, CASE WHEN axiom.rule IS NULL OR axiom.retconned THEN false ELSE <<visible(axiom)>> END AS wanted
WHERE wanted
RETURN <<with_endings(axiom)>> AS records
