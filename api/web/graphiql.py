"""Strawberry's GraphiQL page, signed in by a link that ends in `#token=...`."""

import json

_FIRST_QUERY = """\
# Run with Ctrl-Enter. The book at the top left opens the schema.
{
  viewer { name }
  universes {
    nodes {
      name
      head
      canon { entities(first: 10) { nodes { name kind parent { name } } } }
    }
  }
}
"""

# A fragment never reaches a server or its logs. The token is taken out of the address bar and kept for the tab.
_SIGN_IN = """
const linked = new URLSearchParams(location.hash.slice(1)).get("token");
if (linked) {
  sessionStorage.setItem("canonry-token", linked);
  history.replaceState(null, "", location.pathname + location.search);
}
const token = sessionStorage.getItem("canonry-token");
const signedIn = token ? { Authorization: "Bearer " + token } : {};
const fetchURL ="""

_EDITS = {
    "<title>Strawberry GraphiQL": "<title>Canonry",
    "const fetchURL =": _SIGN_IN,
    "const defaultHeaders = {};": "const defaultHeaders = { ...signedIn };",
    "headers: defaultHeaders,": "headers: defaultHeaders, wsConnectionParams: signedIn,",
    "parameters.q || EXAMPLE_QUERY": f"parameters.q || {json.dumps(_FIRST_QUERY)}",
}


def graphiql_page(stock: str) -> str:
    for found, wanted in _EDITS.items():
        stock = stock.replace(found, wanted, 1)
    return stock
