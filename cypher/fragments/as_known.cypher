// as_known(@record): the record as the viewer has it, or null if they do not. Who else knows is left out.
CASE
  WHEN CASE
    WHEN @record:EntityRecord THEN <<seen(@record.uid)>>
    WHEN @record:Ending THEN <<heard(@record)>> AND EXISTS { <<versions(_of, @record.claim)>> AND <<visible(_of)>> }
    ELSE <<visible(@record)>>
  END
  THEN CASE WHEN ask.all THEN @record {.*, since: 0, until: 0} ELSE @record {
    .*, since: 0, until: 0, public_slot: 0, latest: 0, told_to: 0, told_at: 0, told_precision: 0,
    secret: <<is_secret(@record)>>,
    known_to: [_known IN coalesce(@record.known_to, [])
      WHERE _known IN ask.knowers AND (@record.told_to IS NULL OR <<told_by(@record, [_known], ask.heard)>>)]
  } END
END
