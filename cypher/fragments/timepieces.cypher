// timepieces(): a list of the clock's setting and the calendar, of those that the view's commit has.
COLLECT {
  UNWIND ['clock', 'timekeeping'] AS _uid
  CALL (ask, _uid) {
    MATCH (_record:Record) USING INDEX _record:Record(universe, uid, since)
    WHERE _record.universe = ask.universe AND _record.uid = _uid AND _record.since <= ask.head
    RETURN _record ORDER BY _record.universe DESC, _record.uid DESC, _record.since DESC LIMIT 1
  }
  WITH _record WHERE <<live(_record)>>
  RETURN properties(_record)
}
