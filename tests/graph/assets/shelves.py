"""Files for tests, and a universe with the moves that store them."""

import base64
import random

from graph.assets.models import CHUNK_SIZE
from graph.assets.storing import store_assets
from tests.worlds import World

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
LONG = PNG + random.Random(1).randbytes(2 * CHUNK_SIZE + 100)


def sent(name, data):
    return {"name": name, "data": base64.b64encode(data).decode()}


class Shelf(World):
    @classmethod
    def of(cls, world):
        return cls(world.store, world.id, world.viewer)

    def offer(self, name, data=None, **details):
        file = sent(name, PNG + name.encode() if data is None else data)
        return self.mutate("assetAdd", "asset { id }", universe=self.id, file=file, input=details)

    def add(self, name, data=None, visibility="PUBLIC", **details):
        payload = self.offer(name, data, visibility=visibility, **details)
        assert not payload["userErrors"], payload["userErrors"]
        return payload["asset"]["id"]

    def change(self, verb, asset, **arguments):
        return self.mutate(f"asset{verb}", "asset { id }", universe=self.id, id=asset, **arguments)

    def bring(self, *assets):
        """As an import does."""
        return [each.uid for each in store_assets(self.store, self.viewer, self.id, assets)]

    def listed(self, arguments="first: 50"):
        found = self.universe(f"assets({arguments}) {{ totalCount nodes {{ name }} }}")["assets"]
        assert found["totalCount"] == len(found["nodes"])
        return sorted(each["name"] for each in found["nodes"])

    def asset(self, asset, fields="name"):
        return self.universe(f'asset(id: "{asset}") {{ {fields} }}')["asset"]

    def data(self, asset):
        found = self.universe(f'assetData(id: "{asset}")')["assetData"]
        return found and base64.b64decode(found)

    def count(self, label):
        return self.cypher(f"MATCH (n:{label} {{universe: $universe}}) RETURN count(n) AS total")[0]["total"]
