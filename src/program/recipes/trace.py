"""Rewrites a script so that it records its statements and comparisons, as native/trace.c does.

Usage: trace.py SCRIPT COPY. A statement's number is 256 times its line, plus its place on that line. The
numbers of all statements go to COPY.blocks.
"""

import ast
import sys

# Each comparison reports its operands as it evaluates them, and so keeps its meaning.
RECORDER = """
import sys as _cc_sys, struct as _cc_struct
_cc_edges, _cc_sites, _cc_lefts, _cc_previous = {}, {}, {}, 0

def _cc_block(block):
    global _cc_previous
    key = _cc_previous << 32 | block
    _cc_edges[key] = _cc_edges.get(key, 0) + 1
    _cc_previous = block

def _cc_left(site, value, types=(int, float, str), type=type):
    _cc_lefts[site] = value if type(value) in types else None
    return value

def _cc_right(site, value, type=type, abs=abs, int=int, str=str, float=float, ord=ord, zip=zip):
    a, b = _cc_lefts.get(site), value
    if type(a) is str and type(b) is str and a and b:
        for a, b in zip(a[:32], b):
            if a != b:
                break
        a, b = ord(a), ord(b)
    if type(a) in (int, float) and type(b) in (int, float) and abs(a) < 9e18 and abs(b) < 9e18:
        seen = _cc_sites.setdefault(site, [0, a, b, a, b])
        if abs(a - b) < abs(seen[1] - seen[2]):
            seen[1:3] = a, b
        seen[0] |= 1 if a < b else 2 if a == b else 4
        seen[3:] = a, b
    return value

def _cc_finish(open=open, len=len, int=int):
    threading = _cc_sys.modules.get("threading")
    for thread in threading.enumerate() if threading else ():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    words = [len(_cc_edges), len(_cc_sites)]
    words += [word for edge in _cc_edges.items() for word in edge]
    words += [int(word) for site, seen in _cc_sites.items() for word in (site, *seen)]
    with open(".countercase-trace", "wb") as file:
        file.write(_cc_struct.pack("=%dq" % len(words), *words))
"""


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class Tracer(ast.NodeTransformer):
    def __init__(self) -> None:
        self.blocks: list[int] = []
        self.on_line: dict[int, int] = {}
        self.sites = 0

    def block(self, line: int) -> ast.Call:
        self.on_line[line] = self.on_line.get(line, -1) + 1
        self.blocks.append(line << 8 | self.on_line[line] % 256)
        return call("_cc_block", ast.Constant(self.blocks[-1]))

    def visit(self, node: ast.AST) -> object:
        changed = super().visit(node)
        if isinstance(node, ast.stmt) and not isinstance(node, (ast.Global, ast.Nonlocal)):
            return [ast.Expr(self.block(node.lineno)), changed]
        return changed

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, ast.UnaryOp(ast.Not(), self.block(node.target.lineno)))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        for place in range(len(node.ops)):
            self.sites += 1
            operands[place] = call("_cc_left", ast.Constant(self.sites), operands[place])
            operands[place + 1] = call("_cc_right", ast.Constant(self.sites), operands[place + 1])
        return ast.Compare(operands[0], node.ops, operands[1:])


def main() -> None:
    with open(sys.argv[1], "rb") as script:
        module = ast.parse(script.read())
    futures = [it for it in module.body if isinstance(it, ast.ImportFrom) and it.module == "__future__"]
    module.body = [it for it in module.body if it not in futures]
    tracer = Tracer()
    tracer.visit(module)
    guarded = ast.Try([*module.body, ast.Pass()], [], [], [ast.Expr(call("_cc_finish"))])
    module.body = [*futures, *ast.parse(RECORDER).body, guarded]
    with open(sys.argv[2], "w", encoding="utf-8") as copy:
        copy.write(ast.unparse(ast.fix_missing_locations(module)))
    with open(sys.argv[2] + ".blocks", "w", encoding="utf-8") as listing:
        listing.write(" ".join(map(str, tracer.blocks)))


main()
