// Lorebook entries and laws, which every prompt's context reads.

CREATE INDEX context_order IF NOT EXISTS FOR (n:Context) ON (n.universe, n.order);
CREATE INDEX axiom_order IF NOT EXISTS FOR (n:Axiom) ON (n.universe, n.order);
