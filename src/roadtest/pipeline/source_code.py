"""Cut a module's source into definitions, and find what each of them refers to."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import resolve_name

Function = ast.FunctionDef | ast.AsyncFunctionDef
AT_IMPORT = "<at import>"  # Stands for the statements that define no name.


@dataclass
class Definition:
    """A function, a class or a constant.

    Attributes
    ----------
    code : str
        Its source, without comments and docstrings.
    uses : set of str
        The import paths of what it refers to.
    members : dict of Definition
        For a class, its methods and attributes.
    bases : set of str
        For a class, the import paths of those that it inherits from.
    """

    code: str = ""
    uses: set[str] = field(default_factory=set)
    members: dict[str, Definition] = field(default_factory=dict)
    bases: set[str] = field(default_factory=set)


class ModuleSource:
    """The definitions and the imports of one module.

    Parameters
    ----------
    name : str
        The module's import path.
    source : bytes
        The content of its file.
    is_package : bool
        Whether that file is an ``__init__.py``.
    """

    def __init__(self, name: str, source: bytes, is_package: bool) -> None:
        self.name = name
        tree = ast.parse(source)
        _remove_docstrings(tree)
        self.imports = _imports(tree, package=name if is_package else name.rpartition(".")[0])
        self._statements = _by_name(tree.body)
        self._definitions: dict[str, Definition] = {}

    @property
    def names(self) -> list[str]:
        """The names that the module defines."""
        return list(self._statements)

    def definition(self, name: str) -> Definition:
        """Return the definition of `name`, which is empty if the module has none."""
        if name not in self._definitions:
            statements = self._statements.get(name, [])
            definition = self._definitions[name] = self._described(statements)
            for statement in statements:
                if isinstance(statement, ast.ClassDef):
                    definition.bases = self._uses(statement.bases)
                    for member, body in _by_name(statement.body).items():
                        definition.members[member] = self._described(body, owner=name)
        return self._definitions[name]

    def _described(self, statements: list[ast.stmt], owner: str | None = None) -> Definition:
        code = "\n".join(ast.unparse(statement) for statement in statements)
        return Definition(code=code, uses=self._uses(statements, owner))

    def _uses(self, nodes: list[ast.stmt] | list[ast.expr], owner: str | None = None) -> set[str]:
        paths = set()
        for node in nodes:
            for first, *rest in _dotted_names(node):
                if first == "self" and owner and rest:
                    paths.add(f"{self.name}.{owner}:{rest[0]}")
                if first in self._statements:
                    paths.add(f"{self.name}.{first}")
                paths |= {".".join([origin, *rest]) for origin in self.imports.get(first, [])}
        return paths


def _remove_docstrings(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | Function) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]


def _imports(tree: ast.Module, package: str) -> dict[str, set[str]]:
    """What each imported name stands for, wherever in the module it is imported."""
    origins = defaultdict(set)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                origins[alias.asname or top].add(alias.name if alias.asname else top)
                origins[alias.name].add(alias.name)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                path = module if alias.name == "*" else f"{module}.{alias.name}"
                origins[alias.asname or alias.name].add(path)
    return dict(origins)


def _by_name(body: list[ast.stmt]) -> dict[str, list[ast.stmt]]:
    statements = defaultdict(list)
    for statement in body:
        for name in _defined_names(statement):
            statements[name].append(statement)
    return dict(statements)


def _defined_names(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom | ast.Pass):
        return []
    if isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING":
        return []
    if isinstance(statement, ast.ClassDef | Function):
        return [statement.name]
    if isinstance(statement, ast.TypeAlias):
        return [statement.name.id]
    if isinstance(statement, ast.Assign):
        return [name[0] for target in statement.targets for name in _dotted_names(target)]
    if isinstance(statement, ast.AnnAssign | ast.AugAssign):
        return [name[0] for name in _dotted_names(statement.target)]
    return [AT_IMPORT]


def _dotted_names(node: ast.AST) -> Iterator[list[str]]:
    """Each use of a name, with the attributes that follow it. A signature's types do not run."""
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        yield [node.id, *attributes]
    for child in ast.iter_child_nodes(node):
        is_return_type = isinstance(node, Function) and child is node.returns
        if not is_return_type and not isinstance(child, ast.arg):
            yield from _dotted_names(child)
