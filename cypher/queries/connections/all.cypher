// The saved connections to language models, by name. There are few.
MATCH (connection:ModelConnection) USING INDEX connection:ModelConnection(key)
WHERE connection.key >= ''
RETURN properties(connection) AS connection
ORDER BY connection.key
