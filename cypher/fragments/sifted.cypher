// sifted(@claim): the claim stands, is visible, and passes the ask's `sieve`, which has a pattern for each kind that is
// wanted. The pattern is for a relationship's type, a state's key or a sentence's text.
CASE
  WHEN @claim.retconned OR ask.sieve[@claim.kind] IS NULL THEN false
  WHEN coalesce(@claim.type, @claim.key, @claim.text, '') =~ ask.sieve[@claim.kind] THEN <<visible(@claim)>>
  ELSE false
END
