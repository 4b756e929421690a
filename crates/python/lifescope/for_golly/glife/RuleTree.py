"""Writes rules as Golly's decision trees."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import golly

# A tree asks for NW, NE, SW, SE, N, W, E, S and the centre, or for the last five of those.
# `add_rule` is given the centre, S, E, W, N, SE, SW, NE and NW, which is the reverse.


class _Nodes:
    """The lines of a tree, each of them once. A node is its level, and then a state or a node for each state."""

    def __init__(self, states: int, neighbours: int) -> None:
        if neighbours not in (4, 8):
            raise ValueError("a rule tree has 4 or 8 neighbours")
        self.states = states
        self.neighbours = neighbours
        self.numbers: dict[tuple[int, ...], int] = {}

    def number_of(self, level: int, children: Iterable[int]) -> int:
        node = (level, *children)
        return self.numbers.setdefault(node, len(self.numbers))

    def write(self, path: str) -> None:
        head = [f"num_states={self.states}", f"num_neighbors={self.neighbours}", f"num_nodes={len(self.numbers)}"]
        lines = head + [" ".join(map(str, node)) for node in self.numbers]
        Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")


class RuleTree:
    """Of the rules that match a cell, the first counts. If none does, the cell stays as it is."""

    def __init__(self, numStates: int, numNeighbors: int) -> None:
        self.numStates = numStates
        self.numNeighbors = numNeighbors
        self._inputs: list[list[frozenset[int]]] = []
        self._outputs: list[int] = []

    def add_rule(self, inputs: Sequence[Iterable[int]], output: int) -> None:
        """`inputs` lists the states that each cell may have."""
        if len(inputs) != self.numNeighbors + 1:
            raise ValueError(f"a rule has {self.numNeighbors + 1} inputs, and not {len(inputs)}")
        self._inputs.append([frozenset(states) for states in inputs])
        self._outputs.append(output)

    def write(self, filename: str) -> None:
        nodes = _Nodes(self.numStates, self.numNeighbors)
        states = range(self.numStates)

        @cache
        def node_for(level: int, rules: tuple[int, ...]) -> int:
            matching = [tuple(rule for rule in rules if state in self._inputs[rule][level - 1]) for state in states]
            if level > 1:
                return nodes.number_of(level, [node_for(level - 1, left) for left in matching])
            return nodes.number_of(1, [self._outputs[left[0]] if left else at for at, left in enumerate(matching)])

        node_for(self.numNeighbors + 1, tuple(range(len(self._outputs))))
        nodes.write(filename)


def MakeRuleTreeFromTransitionFunction(
    numStates: int, numNeighbors: int, f: Callable[[list[int]], int], filename: str
) -> None:
    """`f` is given the states in the tree's own order, and gives the next one."""
    nodes = _Nodes(numStates, numNeighbors)

    def node_for(known: list[int]) -> int:
        level = numNeighbors + 1 - len(known)
        child = node_for if level > 1 else f
        return nodes.number_of(level, [child([*known, state]) for state in range(numStates)])

    node_for([])
    nodes.write(filename)


def ConvertTreeToRule(rule_name: str, total_states: int, icon_pixels: object) -> None:
    """Makes a .rule file of the .tree and any .colors in the folder of rules. Icons are left out."""
    folder = Path(golly.getdir("rules"))
    tree, colours = folder / f"{rule_name}.tree", folder / f"{rule_name}.colors"
    text = f"@RULE {rule_name}\n\n@TREE\n\n{tree.read_text(encoding='utf-8')}"
    if colours.exists():
        lines = colours.read_text(encoding="utf-8").splitlines()
        text += "\n@COLORS\n\n" + "".join(line.partition("=")[2].strip() + "\n" for line in lines if "=" in line)
    (folder / f"{rule_name}.rule").write_text(text, encoding="utf-8")
    tree.unlink()
    colours.unlink(missing_ok=True)
