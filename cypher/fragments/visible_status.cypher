// visible_status(@claim): the claim's status, or null if the viewer may not see it.
CASE WHEN <<visible(@claim)>> THEN <<status(@claim)>> END
