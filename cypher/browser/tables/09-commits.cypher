// Commits
// The last hundred, with how many records each opened and closed.
// $universe: its id
WITH $universe AS universe
MATCH (commit:Commit {universe: universe})
WITH universe, commit ORDER BY commit.number DESC LIMIT 100
RETURN commit.number AS number, commit.message AS message, commit.author AS author,
  COUNT { (:Record {universe: universe, since: commit.number}) } AS opened,
  COUNT { (:Record {universe: universe, until: commit.number}) } AS closed
ORDER BY number DESC
