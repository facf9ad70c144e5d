// Finds the universes that a fork, a restore or an erasure is working on, or has left behind.
CREATE INDEX universe_hidden IF NOT EXISTS FOR (n:Universe) ON (n.hidden_by);
