// The log of what language models were asked for.

CREATE CONSTRAINT model_run_order IF NOT EXISTS FOR (n:ModelRun) REQUIRE (n.universe, n.order, n.uid) IS UNIQUE;
