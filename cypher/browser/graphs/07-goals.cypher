// Goals
// Each with its subject and its targets, whether it is past, present or to come.
// $universe: its id
WITH $universe AS universe
MATCH (goal:Fact {universe: universe})-[about:ABOUT]->(entity:Entity)
WHERE goal.goal IS NOT NULL AND goal.until IS NULL AND NOT goal.retconned
RETURN goal, about, entity ORDER BY goal.order DESC LIMIT 300
