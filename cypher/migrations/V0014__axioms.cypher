// A review is checked against the axioms, which must be found without reading every claim.

CREATE INDEX axiom_order IF NOT EXISTS FOR (n:Axiom) ON (n.universe, n.order);
