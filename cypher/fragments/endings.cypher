// endings(@ending, @claim): matches the endings of a claim that the viewer has heard of.
MATCH (@ending:Ending)
USING INDEX @ending:Ending(universe, claim)
WHERE @ending.universe = ask.universe AND @ending.claim = @claim.uid AND <<heard(@ending)>>
