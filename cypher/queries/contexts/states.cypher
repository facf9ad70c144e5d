// The last visible state under each key of an entity or of the world, ended or not.
// It steps from slot to slot down the index, so that a state costs the same however often it has changed.
// $asks: views, each with the `prefix` of the slots, and a text `above` them all
// $rows: the most slots for each
UNWIND $asks AS ask
WITH ask, reduce(found = [{slot: ask.above}], step IN range(1, $rows) | CASE WHEN size(found) < step THEN found ELSE
  found + [next IN COLLECT {
    WITH found[-1].slot AS above
    MATCH (state:Claim) USING INDEX state:Claim(universe, slot, sequence)
    WHERE state.universe = ask.universe AND state.slot < above AND state.sequence IS NOT NULL AND CASE
      WHEN NOT state.slot STARTS WITH ask.prefix THEN true
      WHEN state.retconned OR NOT <<begun(state)>> THEN false
      ELSE <<visible(state)>>
    END
    RETURN {slot: state.slot, claim: state} ORDER BY state.universe DESC, state.slot DESC, state.sequence DESC LIMIT 1
  } WHERE next.slot STARTS WITH ask.prefix]
END) AS found
UNWIND found[1..] AS each
WITH ask, each.claim AS claim
RETURN ask.n AS n, properties(claim) AS claim, CASE WHEN <<ended(claim)>> THEN 'PAST' ELSE 'CURRENT' END AS status
