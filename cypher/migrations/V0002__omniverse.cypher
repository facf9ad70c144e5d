// The one omniverse.
MERGE (omniverse:Omniverse {uid: 'omniverse'})
ON CREATE SET omniverse.name = 'Omniverse';
