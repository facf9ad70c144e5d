"""The GraphQL fields that the shared macros show."""

ENTITY = "id name kind"
CLAIM = f"""id kind text status visibility validFrom validUntil retconReason
    subject {{ {ENTITY} }} involves {{ {ENTITY} }} knownTo {{ id name }}
    ... on Relationship {{ type object {{ {ENTITY} }} }} ... on Placement {{ parent {{ {ENTITY} }} }}"""
EVIDENCE = """quote isGone passage { id text locator speaker source { id title } }
    turn { id text locator speaker entity { id name } scene { id title } }"""
