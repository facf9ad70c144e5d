// as_known(@record): the record as the viewer has it, or null if they do not. Who else knows is left out.
CASE
  WHEN CASE
    WHEN @record:EntityRecord THEN <<seen(@record.uid)>>
    WHEN @record:Ending THEN <<heard(@record)>> AND EXISTS { <<versions(_of, @record.claim)>> AND <<visible(_of)>> }
    ELSE <<visible(@record)>>
  END
  THEN @record {
    .*, since: 0, until: 0, known_to: [_known IN coalesce(@record.known_to, []) WHERE ask.all OR _known IN ask.knowers]
  }
END
