// The omniverse.
MATCH (omniverse:Omniverse {uid: 'omniverse'})
RETURN properties(omniverse) AS omniverse
