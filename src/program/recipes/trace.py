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

def _cc_left(site, value):
    _cc_lefts[site] = value
    return value

def _cc_right(site, value, type=type, abs=abs, min=min, len=len, int=int, str=str, float=float, ord=ord,
              zip=zip, rows=(str, tuple, list), numbers=(int, float)):
    a, b = _cc_lefts.pop(site, None), value
    if type(a) in rows and type(a) is type(b) and a and b:
        for a, b in zip(a[:32], b):
            if type(a) not in (int, str) or type(a) is not type(b) or a != b:
                break
        if type(a) is str and type(b) is str and len(a) == len(b) == 1:
            a, b = ord(a), ord(b)
    if type(a) in numbers and type(b) in numbers and abs(a) < 9e18 and abs(b) < 9e18:
        if type(a) is float or type(b) is float:
            units = min(abs(a - b) / (1 + min(abs(a), abs(b))) * 2.0**40, 2.0**62)
            a, b = ((a > b) - (a < b)) * (int(units) + 1), 0
        seen = _cc_sites.setdefault(site, [0, 0, 0, 0, 0])
        if a != b and (seen[1] == seen[2] or abs(a - b) < abs(seen[1] - seen[2])):
            seen[1:3] = a, b
        seen[0] = seen[0] | 1 if a < b else (seen[0] | 2) + 8 if a == b else seen[0] | 4
        seen[3:] = a, b
    return value

def _cc_truth(site, value):
    _cc_left(site, 0)
    return _cc_right(site, value)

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
        if isinstance(node, (ast.If, ast.IfExp, ast.While)):
            node.test = self.condition(node.test)
        if isinstance(node, ast.stmt) and not isinstance(node, (ast.Global, ast.Nonlocal)):
            return [ast.Expr(self.block(node.lineno)), changed]
        return changed

    def condition(self, node: ast.expr) -> ast.expr:
        """`if n % 7:` compares with 0."""
        if isinstance(node, ast.BoolOp):
            node.values = [self.condition(value) for value in node.values]
        elif isinstance(node, ast.UnaryOp):
            node.operand = self.condition(node.operand) if isinstance(node.op, ast.Not) else node.operand
        elif isinstance(node, (ast.BinOp, ast.Name, ast.Subscript)):
            self.sites += 1
            return call("_cc_truth", ast.Constant(self.sites), node)
        return node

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
