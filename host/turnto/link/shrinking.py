"""Takes out of the firmware what only its readers need, before it is compiled for the board.

Each name that a module mentions stays in the board's memory for good, and CircuitPython does not
fold constants across modules. So whole-number constants are written as their values, and what is
there for type checking goes, with abstract methods. Every line keeps its number, for tracebacks.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from functools import cache


class Shrinker:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        """`sources` has every module of ours, by its dotted name."""
        self._sources = sources
        self._tree = cache(lambda module: ast.parse(sources[module]))
        self._known: dict[str, dict[str, int]] = {}

    def constants(self, module: str) -> dict[str, int]:
        """The upper-case whole numbers that a module defines or imports."""
        if module not in self._known and module in self._sources:
            found = self._known[module] = {}
            for node in self._tree(module).body:
                if isinstance(node, ast.ImportFrom):
                    found |= self._imported(node)
                elif isinstance(node, ast.Assign):
                    found |= _evaluated(node, found)
        return self._known.get(module, {})

    def _imported(self, node: ast.ImportFrom) -> dict[str, int]:
        theirs = self.constants(node.module or "")
        return {n.asname or n.name: theirs[n.name] for n in node.names if n.name in theirs}

    def shrink(self, module: str) -> bytes:
        lines = self._sources[module].split(b"\n")
        edits = sorted(self._edits(module), key=lambda e: (e[0].lineno, e[0].col_offset))
        for node, text in reversed(edits):
            first, last = node.lineno - 1, (node.end_lineno or 0) - 1
            line = lines[first][: node.col_offset] + text.encode()
            lines[first : last + 1] = [line + lines[last][node.end_col_offset :]] + [b""] * (
                last - first
            )
        return b"\n".join(lines)

    def _edits(self, module: str) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
        tree, values = self._tree(module), dict(self.constants(module))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                values |= self._imported(node)
                for name in node.names:
                    theirs = self.constants(f"{node.module}.{name.name}")
                    values |= {f"{name.asname or name.name}.{key}": n for key, n in theirs.items()}
        imports, used = [], set()
        waiting: list[ast.AST] = [tree]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.ImportFrom):
                imports.append(node)
            elif isinstance(node, ast.stmt) and _needless(node, values, top=node in tree.body):
                yield node, "pass"
            elif isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) in values:
                yield node, f"({values[ast.unparse(node)]})"
            else:
                used |= {node.id} if isinstance(node, ast.Name) else set()
                waiting += ast.iter_child_nodes(node)
        folded = {name.partition(".")[0] for name in values} - used | {"annotations"}
        for node in imports:
            kept = [name for name in node.names if (name.asname or name.name) not in folded]
            yield node, ast.unparse(ast.ImportFrom(node.module, kept, 0)) if kept else "pass"


def _needless(node: ast.stmt, constants: Mapping[str, int], *, top: bool) -> bool:
    if isinstance(node, ast.FunctionDef):
        return ast.unparse(node.body[-1]) == "raise NotImplementedError"
    if isinstance(node, ast.If):
        return ast.unparse(node.test) == "TYPE_CHECKING"
    return top and isinstance(node, ast.Assign) and bool(_evaluated(node, constants))


def _evaluated(node: ast.Assign, constants: Mapping[str, int]) -> dict[str, int]:
    """What an assignment defines, if that is only whole numbers made from other constants."""
    defined: dict[str, int] = {}
    try:
        exec(ast.unparse(node), {"__builtins__": {"range": range}, **constants}, defined)
    except NameError:
        return {}
    numbers = all(name.isupper() and isinstance(value, int) for name, value in defined.items())
    return defined if numbers else {}
