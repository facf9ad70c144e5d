"""Walks the schema from Query, going wherever the replies show that there is something to read."""

from dataclasses import replace

from graphql import is_abstract_type, is_leaf_type, is_non_null_type

from tests.promises.secrets.asking import values_at
from tests.promises.secrets.pool import SMALL_PAGE, Each
from tests.promises.secrets.selections import Ask, fields_of, glance, key

# Its arguments change the answer of every field below it, so all below it is read again for each of them.
VIEW = "Canon"
CURSOR = "after"


class Explorer:
    def __init__(self, asker, arguments, most_variants):
        self.asker, self.arguments, self.random = asker, arguments, arguments.random
        self.most_variants = most_variants
        self.coverage, self.schema = asker.coverage, asker.coverage.schema
        # The objects that each route has led to.
        self.found = {}
        # For each field that has been tried with all its arguments: with the plainest, unless that fails.
        self.plainest = {}
        self.visited = set()

    def start(self):
        for ask in fields_of(self.schema, self.schema.query_type):
            for each in self._variants(ask):
                if not self.coverage.is_closed(*key(ask)):
                    self._read((), [each])

    def explore(self):
        """Until every field that can be reached has been read."""
        self.start()
        self._visit_unread()
        self._seek_rare_types()
        self._visit_unread()

    def _seek_rare_types(self):
        """A field that was null wherever it was read, such as a current claim's ending, is tried by other ways."""
        wanted = {field.partition(".")[0] for field in self.coverage.missing()}
        for way in sorted(set(map(_way, self.found))) if wanted else ():
            route = self._richest(self.found, lambda route, way=way: _way(route) == way and self._leads_on(route))
            asks = [ask for ask in self._fields(route) if ask.type.name in wanted] if route else []
            found = {}
            self._read(route, [ask for ask in asks if not ask.declared.args], found)
            wanted -= {type for objects in found.values() for type, _ in objects}

    def _visit_unread(self):
        while unread := [route for route in self.found if route not in self.visited and self._has_unread_fields(route)]:
            # Entities and claims wait until the routes to most of them are known.
            type = min(unread, key=lambda route: (is_abstract_type(route[-1].type), len(route)))[-1].type
            self.visit(self._richest(unread, lambda route, type=type: route[-1].type is type))

    def change_views(self, most):
        views = [route for route in self.found if route[-1].type.name == VIEW and route[-1].arguments]
        for view in self._some(views, most):
            below = self.visit(view)
            for type in ("Entity", "Claim"):
                if route := self._richest(below, lambda route, type=type: route[-1].type.name == type):
                    self.visit(route)

    def wander(self, most):
        """A field could show an object rightly but hand the wrong view on with it, so some are followed further."""
        ways = sorted({_way(route) for route in self.found if self._leads_on(route)} - set(map(_way, self.visited)))
        for way in self._some(ways, most):
            self.visit(self._richest(self.found, lambda route, way=way: _way(route) == way and self._leads_on(route)))

    def follow(self, *steps):
        """Visit the end of one route, whether or not it is the richest. A step is a name, or one and its arguments."""
        route, type = (), self.schema.query_type
        for step in steps:
            route = (*route, Ask(type, *([step] if isinstance(step, str) else step)))
            type = route[-1].type
        self.found[route] = {(type.name, 0)}
        self.visit(route)

    def _some(self, among, most):
        return self.random.sample(among, min(most, len(among)))

    def _types(self, route):
        return {type for type, _ in self.found[route]}

    def _richest(self, found, wanted):
        def poverty(route):
            return -len(self._types(route)), -len(self.found[route]), len(route), sum(len(s.arguments) for s in route)

        return min((route for route in found if route not in self.visited and wanted(route)), key=poverty, default=None)

    def _has_unread_fields(self, route):
        return any(
            (type, name) not in self.coverage.queried and (type, name) not in self.coverage.forbidden
            for type in self._types(route)
            for name in self.schema.get_type(type).fields
        )

    def _leads_on(self, route):
        fields = self._fields(route)
        return any(ask.name == "id" for ask in fields) and not all(is_leaf_type(ask.type) for ask in fields)

    def _fields(self, route):
        present = self._types(route) | {route[-1].type.name}
        return [ask for ask in fields_of(self.schema, route[-1].type) if ask.on.name in present]

    def visit(self, route):
        """Read every field there: the first time with all its arguments, and later with the plainest."""
        self.visited.add(route)
        together, found = [], {}
        for ask in self._fields(route):
            if key(ask) in self.plainest:
                together += self.plainest[key(ask)]
            elif ask.declared.args:
                self.plainest[key(ask)] = self._try_arguments(route, ask, found)
            elif key(ask) not in self.coverage.forbidden:
                together.append(ask)
        self._read(route, together, found)
        return found

    def _variants(self, ask):
        return [replace(ask, arguments=each) for each in self.arguments.variants(ask.name, ask.declared.args)]

    def _try_arguments(self, route, ask, found):
        plain, *varied = self._variants(ask)
        answered = self._read(route, [plain], found)
        # Looking one thing up is cheap, and lists are not.
        if is_non_null_type(ask.declared.type):
            kept = [each for each in varied if _is_always_tried(each, plain)]
            varied = kept + self._some([each for each in varied if each not in kept], self.most_variants)
        if not self.coverage.is_closed(*key(ask)):
            self._read(route, varied, found, detail=0)
        return answered

    def _read(self, route, asks, found=None, detail=2):
        """Gives those that met no error. An error can blank its neighbours, so those that fail are asked apart."""
        if not asks:
            return []
        forbidden = set(self.coverage.forbidden)
        replies, reached = self.asker.ask(route, [self._glance(ask, detail) for ask in asks])
        if paths := [error["path"] for reply in replies for error in reply.get("errors", [])]:
            if asks[1:]:
                aliases = {[step for step in path if isinstance(step, str)][len(route)] for path in paths}
                failed = [ask for index, ask in enumerate(asks) if f"{ask.name}_{index}" in aliases]
                rest = [ask for ask in asks if ask not in failed]
                groups = [*([ask] for ask in failed), rest[::2], rest[1::2]]
                return [ask for group in groups for ask in self._read(route, group, found, detail)]
            is_below = any(name != asks[0].name for _, name in self.coverage.forbidden - forbidden)
            return self._read(route, asks, found, detail) if is_below else []
        for there, objects in reached.items():
            if len(there) > len(route):
                there = (*route, *(replace(step, below=()) for step in there[len(route) :]))
                self.found[there] = objects
                if found is not None:
                    found[there] = objects
        self._turn_pages(route, asks, replies)
        return asks

    def _glance(self, ask, detail):
        def leave_out(below):
            # Edges say again what nodes do, so they are kept for small pages.
            is_again = below.name == "edges" and (below.type.name, "node") in self.coverage.queried
            return (is_again and ask.arguments.get("first") != SMALL_PAGE) or key(below) in self.coverage.forbidden

        return glance(self.schema, ask, leave_out, detail)

    def _turn_pages(self, route, asks, replies):
        for index, ask in enumerate(asks):
            if ask.arguments.get("first") == SMALL_PAGE and CURSOR in ask.declared.args and CURSOR not in ask.arguments:
                path = [*(step.name for step in route[1:]), f"{ask.name}_{index}"] if route else []
                cursors = [values_at(reply, *path, "pageInfo", "endCursor") for reply in replies]
                if all(cursors):
                    after = Each(cursors[0][0], cursors[1][0])
                    self._read(route, [replace(ask, arguments=ask.arguments | {CURSOR: after})], detail=0)


def _is_always_tried(ask, plain):
    """A small page, and a filter that lets everything through, such as claims of every status."""
    changed = [value for name, value in ask.arguments.items() if value != plain.arguments.get(name)]
    return changed == [SMALL_PAGE] or (len(changed) == 1 and isinstance(changed[0], list) and len(changed[0]) > 1)


def _way(route):
    """The last field of a route that does more than open a page."""
    return key(next(step for step in reversed(route) if step.name not in ("nodes", "edges", "node")))
