#!/usr/bin/env python3
"""An input validator that countercase made from the input.spec below.

It exits with 42 for a legal test, and with 43 for any other.

A level is something that repeats: the passes of a repeat, the places of a list, the letters of a string. Each of its
rows belongs to a row of the level around it, and each name has a column with a value for every row of its level.
"""

from __future__ import annotations

import bisect
import functools
import itertools
import math
import operator
import re
import sys
from collections import Counter
from typing import Any, Callable, NoReturn

SPEC: Any = None

LEVELS, VARS, LAYOUT, RULES = SPEC
COLUMNS: list[list[Any]] = [[] for _ in VARS]
# For each level: the first row of each row of its parent, and the parent's row of each of its own.
STARTS: list[list[int]] = [[] for _ in LEVELS]
OWNERS: list[list[int]] = [[0]] + [[] for _ in LEVELS[1:]]
Formula = Callable[[int, int], Any]
Point = Any


class IllegalError(Exception):
    """The test does not fit the layout."""


class AbsentError(Exception):
    """An expression speaks of something that is not there, so its rule is skipped."""


def up(level: int, row: int, outer: int) -> int:
    while level > outer:
        level, row = LEVELS[level][0], OWNERS[level][row]
    return row


def within(scope: int, row: int, level: int) -> range:
    if level <= scope:
        return range(row, row + 1)
    owners, starts = within(scope, row, LEVELS[level][0]), STARTS[level]
    return range(*(starts[at] if at < len(starts) else len(OWNERS[level]) for at in (owners.start, owners.stop)))


def value_of(var: int, row: int) -> Any:
    if row >= len(COLUMNS[var]) or COLUMNS[var][row] is None:
        raise AbsentError
    return COLUMNS[var][row]


def word_of(letters: int, level: int, row: int) -> str:
    lines = VARS[letters - 1][1]
    row = up(level, row, lines)
    value_of(letters - 1, row)
    rows = within(lines, row, VARS[letters][1])
    return "".join(map(chr, COLUMNS[letters][rows.start : rows.stop]))


def or_none(formula: Formula, level: int, row: int) -> Any:
    try:
        return formula(level, row)
    except AbsentError:
        return None


def is_prime(n: int) -> bool:
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if not 37 < n < 2**64:
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(pow(b, odd, n) == 1 or any(pow(b, odd << k, n) == n - 1 for k in range(twos)) for b in bases)


CLASSES: dict[str | None, Callable[[int], bool]] = {
    None: lambda _: True,
    "prime": is_prime,
    "square": lambda n: n >= 0 and math.isqrt(n) ** 2 == n,
    "power_of_two": lambda n: n > 0 and n & (n - 1) == 0,
}


def has(domain: Any, value: int) -> bool:
    spans, kind = domain
    at = bisect.bisect_left(spans, (value + 1,))
    return at > 0 and value <= spans[at - 1][1] and CLASSES[kind](value)


def power(base: int, exponent: int) -> Any:
    if exponent < 0 or (abs(base).bit_length() - 1) * exponent > 400_000:
        raise ArithmeticError
    return base**exponent


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Subtract": operator.sub,
    "Multiply": operator.mul,
    "Divide": operator.floordiv,
    "Remainder": operator.mod,
    "Power": power,
    "Min": min,
    "Max": max,
    "Gcd": math.gcd,
    "Distance": lambda a, b: abs(a - b),
    "AtMost": operator.le,
    "Equal": operator.eq,
    "Differ": operator.ne,
}


class Parts:
    """Disjoint sets."""

    def __init__(self) -> None:
        self.above: dict[Any, Any] = {}

    def root(self, member: Any) -> Any:
        while member in self.above:
            self.above[member] = self.above.get(self.above[member], self.above[member])
            member = self.above[member]
        return member

    def join(self, a: Any, b: Any) -> bool:
        a, b = self.root(a), self.root(b)
        if a != b:
            self.above[a] = b
        return bool(a != b)


class Graph:
    def __init__(self, columns: Any, first: int, last: int, *named: int) -> None:
        pairs = (pair for targets in columns[1:] for pair in zip(columns[0], targets))
        self.edges = [pair for pair in pairs if all(end is not None and first <= end <= last for end in pair)]
        self.first, self.size, self.named = first, max(0, last - first + 1), named
        self.degrees = Counter(itertools.chain(*self.edges)).values()

    def joins(self) -> int:
        parts = Parts()
        return sum(parts.join(a, b) for a, b in self.edges)

    def visits(self, starts: list[int], waiting: Counter[int], both_ways: bool = False) -> list[int]:
        """The vertices that are reached, each once as many edges have led to it as it is waiting for."""
        targets: dict[int, list[int]] = {}
        for a, b in self.edges + [(b, a) for a, b in self.edges if both_ways]:
            targets.setdefault(a, []).append(b)
        seen = set(starts)
        for vertex in starts:
            for target in targets.get(vertex, []):
                waiting[target] -= 1
                if waiting[target] <= 0 and target not in seen:
                    seen.add(target)
                    starts.append(target)
        return starts

    def is_acyclic(self) -> bool:
        waiting, used = Counter(b for _, b in self.edges), set(itertools.chain(*self.edges))
        return len(self.visits([vertex for vertex in used if vertex not in waiting], waiting)) == len(used)

    def is_bipartite(self) -> bool:
        parts = Parts()
        for a, b in self.edges:
            parts.join((a, 0), (b, 1))
            parts.join((a, 1), (b, 0))
        return all(parts.root((a, 0)) != parts.root((a, 1)) for a, _ in self.edges)

    def has_path(self, both_ways: bool) -> bool:
        start, goal = self.named
        return 0 <= start - self.first < self.size and goal in self.visits([start], Counter(), both_ways)


def are_parents(parents: list[int]) -> bool:
    edges = [(child, up) for child, up in enumerate(parents, 1) if child != up and 1 <= up <= len(parents)]
    parts = Parts()
    return len(edges) + 1 >= len(parents) and all(parts.join(a, b) for a, b in edges)


def is_balanced(letters: list[int]) -> bool:
    wanted = []
    for letter in map(chr, letters):
        if letter in "([{<":
            wanted.append(")]}>"["([{<".index(letter)])
        elif letter in ")]}>" and (not wanted or wanted.pop() != letter):
            return False
    return not wanted


def is_ordered(order: Callable[[Any, Any], bool]) -> Callable[..., bool]:
    return lambda *columns: all(map(order, zip(*columns), list(zip(*columns))[1:]))


def turns(values: list[int]) -> int:
    slopes = (a < b for a, b in zip(values, values[1:]) if a != b)
    return max(0, len(list(itertools.groupby(slopes))) - 1)


def side(a: Point, b: Point, c: Point) -> int:
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return int(cross > 0) - int(cross < 0)


def corners(xs: list[int], ys: list[int]) -> list[Any]:
    points = list(zip(xs, ys))
    return list(zip(points[-1:] + points[:-1], points, points[1:] + points[:1]))


def is_convex(xs: list[int], ys: list[int]) -> bool:
    own = corners(xs, ys)
    return all(side(*corner) > 0 for corner in own) and sum(b < a and b < c for a, b, c in own) == 1


def is_polygon(xs: list[int], ys: list[int]) -> bool:
    own = corners(xs, ys)
    sides = sorted((min(b, c), max(b, c), index) for index, (_, b, c) in enumerate(own))
    for place, (a, b, index) in enumerate(sides):
        for c, d, other in (sides[later] for later in range(place + 1, bisect.bisect(sides, (b, (math.inf,))))):
            are_apart = side(a, b, c) * side(a, b, d) > 0 or side(c, d, a) * side(c, d, b) > 0
            if not are_apart and abs(index - other) not in (1, len(own) - 1):
                return False
    return not any(a == b or (side(a, b, c) == 0 and (a < b) == (c < b)) for a, b, c in own)


def has_no_three_in_line(xs: list[int], ys: list[int]) -> bool:
    def direction(x: int, y: int) -> Point:
        divisor = math.gcd(x, y) * (-1 if (x, y) < (0, 0) else 1)
        return (x // divisor, y // divisor) if divisor else None

    def is_free(last: int) -> bool:
        return len({direction(xs[at] - xs[last], ys[at] - ys[last]) for at in range(last)} - {None}) == last

    return is_convex(xs, ys) or all(map(is_free, range(len(xs))))


def are_disjoint(lefts: list[int], rights: list[int]) -> bool:
    intervals = sorted(zip(lefts, rights))
    return all(a[1] < b[0] for a, b in zip(intervals, intervals[1:]))


def regions(width: int, is_open: list[int], marks: list[int] | None = None) -> int:
    parts = Parts()
    for cell in itertools.compress(range(len(is_open)), is_open):
        for other in [cell - 1] * (cell % width > 0) + [cell - width] * (cell >= width):
            if is_open[other]:
                parts.join(cell, other)
    return len({parts.root(cell) for cell, mark in enumerate(is_open if marks is None else marks) if mark})


def descends(width: int, is_open: list[int]) -> bool:
    reached = [column == 0 for column in range(width)]
    for column, cell in zip(itertools.cycle(range(width)), is_open):
        reached[column] = bool(cell) and (reached[column] or (column > 0 and reached[column - 1]))
    return reached[-1]


def in_square(holds: Callable[[list[list[int]], int, int], bool]) -> Callable[..., bool]:
    def check(width: int, cells: list[int]) -> bool:
        rows = [cells[at : at + width] for at in range(0, len(cells), width)]
        return len(rows) in (0, width) and all(holds(rows, i, j) for i in range(len(rows)) for j in range(width))

    return check


def is_subsequence(part: list[Any], whole: list[Any]) -> bool:
    rest = iter(whole)
    return all(value in rest for value in part)


def are_sums_of_two(part: list[int], whole: list[int]) -> bool:
    stock = Counter(whole)
    return all(any(stock[total - value] > (total == 2 * value) for value in whole) for total in part)


def are_sums_of_some(part: list[int], whole: list[int]) -> bool:
    sums: set[int] = set()
    for value in whole[:20]:
        sums |= {total + value for total in sums | {0}}
    return len(whole) > 20 or sums.issuperset(part)


def history(is_used_up: bool, is_about_adding: bool) -> Callable[..., bool]:
    def check(*columns: list[Any]) -> bool:
        held: Counter[Any] = Counter()
        for row in zip(*columns):
            taken, added = row[: len(row) // 2], row[len(row) // 2 :]
            if None not in taken:
                if not held[taken] and not is_about_adding:
                    return False
                held[taken] -= is_used_up and held[taken] > 0
            if None not in added:
                held[added] += 1
                if held[added] > 1 and is_about_adding:
                    return False
        return True

    return check


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": lambda a: min(a, default=None),
    "max": lambda a: max(a, default=None),
    "gcd": lambda a: functools.reduce(math.gcd, a, 0) if a else None,
    "first": lambda a: a[0] if a else None,
    "last": lambda a: a[-1] if a else None,
    "different": lambda a: len(set(a)),
    "turns": turns,
    "copies": lambda a: list(map(Counter(a).get, a)),
    "distinct": lambda *columns: len(set(zip(*columns))) == len(columns[0]),
    "sorted": is_ordered(operator.le),
    "increasing": is_ordered(operator.lt),
    "reverse_sorted": is_ordered(operator.ge),
    "decreasing": is_ordered(operator.gt),
    "permutation": lambda a: sorted(a) == list(range(1, len(a) + 1)),
    "palindrome": lambda a: a == a[::-1],
    "balanced": is_balanced,
    "parents": are_parents,
    "tree": lambda graph: graph.joins() == len(graph.edges) == graph.size - 1,
    "forest": lambda graph: graph.joins() == len(graph.edges),
    "simple": lambda graph: len({(min(a, b), max(a, b)) for a, b in graph.edges if a != b}) == len(graph.edges),
    "connected": lambda graph: graph.joins() + 1 >= graph.size,
    "acyclic": Graph.is_acyclic,
    "bipartite": Graph.is_bipartite,
    "reaches_all": lambda graph: len(graph.visits([graph.first], Counter())) >= graph.size,
    "mutual": lambda graph: set(graph.edges) == {(b, a) for a, b in graph.edges},
    "max_degree": lambda graph: max(graph.degrees, default=0),
    "odd_degrees": lambda graph: sum(degree % 2 for degree in graph.degrees),
    "path": lambda graph: graph.has_path(False),
    "joined": lambda graph: graph.has_path(True),
    "symmetric": in_square(lambda a, i, j: a[i][j] == a[j][i]),
    "metric": in_square(lambda a, i, j: all(a[i][j] <= a[i][k] + a[k][j] for k in range(len(a)))),
    "distinct_rows": lambda width, a: len(set(zip(*[iter(a)] * width))) * width == len(a),
    "regions": regions,
    "descends": descends,
    "disjoint": are_disjoint,
    "convex": is_convex,
    "bends_one_way": lambda xs, ys: not {1, -1} <= {side(*corner) for corner in corners(xs, ys)},
    "polygon": is_polygon,
    "no_three_in_line": has_no_three_in_line,
    "area": lambda xs, ys: sum(b[0] * (c[1] - a[1]) for a, b, c in corners(xs, ys)),
    "member": lambda part, whole: list(map(set(whole).__contains__, part)),
    "subset": lambda part, whole: not Counter(part) - Counter(whole),
    "subsequence": is_subsequence,
    "substring": lambda part, whole: "".join(f",{x}," for x in part) in "".join(f",{x}," for x in whole),
    "sum_of_two": are_sums_of_two,
    "sum_of_some": are_sums_of_some,
    "present": history(True, False),
    "mentioned": history(False, False),
    "added_once": history(True, True),
}


def compile_call(name: str, takes: str, runs: Any, numbers: Any, scope: int) -> Formula:
    formulas, singles, own = [compiled(run) for run, _ in runs], list(map(compiled, numbers)), runs[0][1]

    @functools.lru_cache(maxsize=1)
    def result(row: int) -> Any:
        columns = [[or_none(f, at, each) for each in within(scope, row, at)] for f, (_, at) in zip(formulas, runs)]
        rows = list(within(scope, row, own))
        if takes == "Edges":
            return FUNCTIONS[name](Graph(columns, *(single(scope, row) for single in singles)))
        if takes == "Apart":
            rows = [each for each, value in zip(rows, columns[0]) if value is not None]
            columns = [[value for value in column if value is not None] for column in columns]
        elif takes != "History":
            kept = [None not in values for values in zip(*columns)]
            rows, *columns = (list(itertools.compress(column, kept)) for column in [rows, *columns])
        if takes == "Grid":
            lines = LEVELS[own][0]
            widths = {len(within(lines, line, own)) for line in within(scope, row, lines)}
            if len(widths) > 1 or len(columns[0]) % max(widths | {1}):
                raise ArithmeticError
            return FUNCTIONS[name](max(widths | {1}), *columns)
        found = FUNCTIONS[name](*columns)
        return dict(zip(rows, found)) if isinstance(found, list) else found

    def call(level: int, row: int) -> Any:
        found = result(up(level, row, scope))
        found = found.get(up(level, row, own)) if isinstance(found, dict) else found
        if found is None:
            raise AbsentError
        return found

    return call


def compile_over_run(kind: str, inner: Formula, own: int, scope: int) -> Formula:
    @functools.lru_cache(maxsize=1)
    def totals(row: int) -> list[int]:
        return [0, *itertools.accumulate(or_none(inner, own, each) or 0 for each in within(scope, row, own))]

    def index(level: int, row: int) -> int:
        return up(level, row, own) - within(scope, up(level, row, scope), own).start + 1

    def previous(level: int, row: int) -> Any:
        if index(level, row) == 1:
            raise AbsentError
        return inner(own, up(level, row, own) - 1)

    formulas: dict[str, Formula] = {
        "index": index,
        "previous": previous,
        "running": lambda level, row: totals(up(level, row, scope))[index(level, row)],
        "sum": lambda level, row: totals(up(level, row, scope))[-1],
    }
    return formulas[kind]


def compile_element(var: int, places: list[Formula]) -> Formula:
    levels = [VARS[var][1]]
    for _ in places:
        levels.insert(0, LEVELS[levels[0]][0])

    def element(level: int, row: int) -> Any:
        at = up(level, row, levels[0])
        for place, outer, inner in zip(places, levels, levels[1:]):
            rows, index = within(outer, at, inner), place(level, row)
            if not 1 <= index <= len(rows):
                raise AbsentError
            at = rows[index - 1]
        return value_of(var, at)

    return element


def absent() -> NoReturn:
    raise AbsentError


def step(steps: list[Any], value: int) -> Any:
    return steps[: bisect.bisect_left(steps, (value + 1,))][-1][1]


def compiled(expr: Any) -> Formula:
    """An expression as a function of a level and a row."""
    padded: Any = [*expr, None, None]
    kind, a, b, c, *_ = padded
    if kind == "binary":
        left, right = compiled(b), compiled(c)
        if a == "And":
            return lambda level, row: bool(left(level, row) and right(level, row))
        if a == "Or":
            return lambda level, row: bool(left(level, row) or right(level, row))
        apply = OPERATORS[a]
        return lambda level, row: apply(left(level, row), right(level, row))
    if kind in ("index", "previous", "running", "sum"):
        return compile_over_run(kind, compiled(a), b, c)
    if kind == "call":
        return compile_call(*expr[1:])
    if kind == "at":
        return compile_element(a, list(map(compiled, b)))
    inner: Formula = compiled(a) if kind in ("when", "in", "steps") else lambda _, __: 0
    condition = compiled(b) if kind == "when" else inner
    formulas: dict[str, Formula] = {
        "number": lambda _, __: a,
        "var": lambda level, row: value_of(a, up(level, row, VARS[a][1])),
        "digits": lambda level, row: int(word_of(a, level, row)),
        "word": lambda level, row: word_of(a, level, row),
        "word_in": lambda level, row: word_of(a, level, row) in b,
        "word_order": lambda *at: int(word_of(a, *at) > word_of(b, *at)) - int(word_of(a, *at) < word_of(b, *at)),
        "when": lambda level, row: inner(level, row) if condition(level, row) else absent(),
        "in": lambda level, row: has(b, inner(level, row)),
        "steps": lambda level, row: step(b, inner(level, row)),
    }
    return formulas[kind]


WHOLE = re.compile(r"(?!-0(?!\.))-?(?:0|[1-9][0-9]*)(?![0-9])")
FRACTION = re.compile(r"\.[0-9]+|")


class Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.needs_space = text, 0, False
        self.formulas: dict[int, Formula] = {}

    def require(self, holds: Any, what: str) -> None:
        if not holds:
            raise IllegalError(what)

    def evaluate(self, expr: Any, level: int, row: int) -> Any:
        if id(expr) not in self.formulas:
            self.formulas[id(expr)] = compiled(expr)
        return or_none(self.formulas[id(expr)], level, row)

    def count(self, inner: int, level: int, row: int) -> int:
        count = self.evaluate(LEVELS[inner][1], level, row)
        self.require(count is not None and 0 <= count <= 1000 + 16 * len(self.text), "a count that the test can hold")
        return int(count)

    def takes(self, text: str) -> bool:
        is_there = self.text.startswith(text, self.at)
        self.at += len(text) * is_there
        return is_there

    def space(self) -> bool:
        self.needs_space = self.needs_space and not self.takes(" ")
        return not self.needs_space

    @staticmethod
    def store(var: int, row: int, value: Any) -> None:
        COLUMNS[var] += [None] * (row - len(COLUMNS[var])) + [value]

    @staticmethod
    def enter(level: int, owner: int, row: int) -> int:
        if row == len(OWNERS[level]):
            STARTS[level] += [row] * (owner + 1 - len(STARTS[level]))
            OWNERS[level].append(owner)
        return row

    def nodes(self, nodes: Any, level: int, row: int) -> None:
        for kind, *parts in nodes:
            if kind == "line":
                self.items(parts[0], None, level, row)
                self.require(self.takes("\n"), "the end of the line")
                self.needs_space = False
            elif kind == "repeat":
                self.repeat(parts, level, row)
            elif kind == "one_of":
                self.one_of(parts[0], parts[1], level, row)
            elif self.evaluate(parts[0], level, row):
                self.nodes(parts[1], level, row)

    def repeat(self, parts: Any, level: int, row: int) -> None:
        inner, tally, closing, body = parts
        start = within(level, row, inner).start
        for turn in range(self.count(inner, level, row) if tally is None else len(self.text) + 1):
            if tally is not None and (self.at == len(self.text) if closing is None else self.takes(closing + "\n")):
                return self.store(tally, row, turn)
            self.nodes(body, inner, self.enter(inner, row, start + turn))
        return self.require(tally is None, "the end of a repeat")

    def one_of(self, tag: int, options: Any, level: int, row: int) -> None:
        start, lists = self.at, COLUMNS + STARTS + OWNERS
        lengths = list(map(len, lists))
        for value, option in zip(VARS[tag][2][1], options):
            try:
                self.store(tag, row, value)
                return self.nodes(option, level, row)
            except IllegalError:
                self.at, self.needs_space = start, False
                for values, length in zip(lists, lengths):
                    del values[length:]
        raise IllegalError("one of the kinds of line")

    def items(self, items: Any, follower: str | None, level: int, row: int) -> None:
        for place, (is_joined, (kind, *parts)) in enumerate(items):
            start, needed_space = self.at, self.needs_space
            self.needs_space = needed_space and not is_joined
            if kind == "literal":
                self.require(self.space() and self.takes(parts[0]), parts[0])
            elif kind == "value":
                self.value(parts[0], level, row)
            else:
                after = items[place + 1][1] if place + 1 < len(items) else ("literal", follower)
                self.values(parts, after[1] if after[0] == "literal" else None, level, row)
            self.needs_space = needed_space or self.at > start

    def is_before(self, follower: str | None) -> bool:
        at = self.at + (self.needs_space and self.text.startswith(" ", self.at))
        after = self.text[at + len(follower or "") :  at + len(follower or "") + 1]
        is_token = follower and self.text.startswith(follower, at) and not (follower[-1].isalnum() and after.isalnum())
        return bool(is_token) or self.text[at : at + 1] in ("", "\n")

    def values(self, parts: Any, follower: str | None, level: int, row: int) -> None:
        inner, tally, items, separator = parts
        start = within(level, row, inner).start
        for turn in range(self.count(inner, level, row) if tally is None else len(self.text) + 1):
            is_parted = turn > 0 and separator is not None
            goes_on = self.takes(separator) if is_parted else tally is None or not self.is_before(follower)
            if not goes_on:
                self.require(tally is not None, "more values")
                return self.store(tally, row, turn)
            self.needs_space = self.needs_space and not is_parted
            self.items(items, follower, inner, self.enter(inner, row, start + turn))
        return None

    def matched(self, pattern: re.Pattern[str], name: str) -> str:
        found = pattern.match(self.text, self.at)
        if not found:
            raise IllegalError(name)
        self.at = found.end()
        return found.group()

    def value(self, var: int, level: int, row: int) -> None:
        name, _, (kind, *form) = VARS[var]
        if kind not in ("integer", "real"):
            return self.string(var, level, row)
        self.require(self.space(), name)
        whole = self.matched(re.compile(f"[0-9]{{{form[0]}}}") if kind == "integer" and form[0] else WHOLE, name)
        fraction, places = "", 0
        if kind == "real":
            fraction, places = self.matched(FRACTION, name)[1:], form[1]
            self.require(form[0] <= len(fraction) <= places, f"{name} with {form[0]} to {places} decimals")
        self.require(len(whole.lstrip("-")) + places <= 36, f"a shorter {name}")
        value = int(whole + fraction.ljust(places, "0"))
        self.require(value or whole[0] != "-", name)
        return self.store(var, row, value)

    def string(self, var: int, level: int, row: int) -> None:
        name, _, (kind, *form) = VARS[var]
        inner, before = VARS[var + 1][1], (self.at, self.needs_space)
        wanted = None if LEVELS[inner][1] == ("var", var) else self.count(inner, level, row)
        is_there = self.space()
        start = self.at
        if not is_there:
            pass
        elif kind == "digits":
            self.require(self.matched(WHOLE, name) != "-0", name)
        elif kind == "words":
            self.require(any(map(self.takes, reversed(form[0]))), name)
        else:
            stop = start + wanted if wanted is not None and (form[1] or has(form[0], 32)) else len(self.text)
            while self.at < min(stop, len(self.text)) and has(form[0], ord(self.text[self.at])):
                self.at += 1
        word, first = self.text[start : self.at], within(level, row, inner).start
        self.require(wanted in (None, len(word)), f"{name} with {wanted} characters")
        self.store(var, row, len(word))
        for place, letter in enumerate(word, first):
            self.store(var + 1, self.enter(inner, row, place), ord(letter))
        if not word:
            self.at, self.needs_space = before


def objection(text: str) -> str | None:
    reader = Reader(text)
    try:
        reader.nodes(LAYOUT, 0, 0)
        reader.require(reader.at == len(text), "the end of the file")
    except (IllegalError, ArithmeticError) as error:
        return f"line {text.count(chr(10), 0, reader.at) + 1}: expected {error}"
    for rule, level, condition in RULES:
        holds = compiled(condition)
        try:
            if any(or_none(holds, level, row) == 0 for row in range(len(OWNERS[level]))):
                return f"the test breaks {rule}"
        except (ArithmeticError, IndexError):
            return f"{rule} has no value on this test"
    return None


if __name__ == "__main__":
    getattr(sys, "set_int_max_str_digits", lambda _: None)(0)
    fault = objection(sys.stdin.buffer.read().decode(errors="surrogateescape"))
    if fault:
        print(fault.encode(errors="replace").decode(), file=sys.stderr)
    sys.exit(43 if fault else 42)
