"""The GraphQL fields that the shared macros show."""

from api.typed_fields import FIELDS

ENTITY = "id name kind"
CLAIM = f"""id kind text terms status visibility validFrom validUntil retconReason
    subject {{ {ENTITY} }} involves {{ {ENTITY} }} knownTo {{ id name }}
    ... on Relationship {{ type object {{ {ENTITY} }} }} ... on Placement {{ parent {{ {ENTITY} }} }}"""
TURN = f"""id position locator speaker speakerName kind author text told rulings editedAt entity {{ {ENTITY} }}
    views {{ text character {{ name }} }}"""
EVIDENCE = """quote isGone passage { id text locator speaker source { id title } }
    turn { id text locator speaker entity { id name } scene { id title } }"""
_VALUE = f"""id text __typename
    ... on ToldValue {{ visibility knownTo {{ id name }} knownSince }}
    ... on ClaimValue {{ claimKind: kind subject {{ id name }} confidence retconReason validFrom validUntil }}
    ... on EndingValue {{ at claim {{ id subject {{ id name }} }} }} ... on RelationshipValue {{ weight }}
    ... on EntityValue {{ name entityKind: kind description fields {{ {FIELDS} }} }}
    ... on SentenceValue {{ importance valence certainty domain terms }}"""
EFFECT = f"kind before {{ {_VALUE} }} after {{ {_VALUE} }}"
