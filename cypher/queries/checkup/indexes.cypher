// Every index, and whether it is online.
SHOW INDEXES YIELD name, state
RETURN name, state
