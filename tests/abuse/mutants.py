"""Which modules hold the rules, and which of Cosmic Ray's mutants of them are worth a trial."""

import difflib
from pathlib import Path
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator

RULES = [
    "games/*/rules/*.py",
    "games/mission/combat/*.py",
    "games/mission/sentries/*.py",
    "games/match/scoring.py",
    "campaign/crusade/*.py",
    "campaign/kingdoms/*.py",
    *(f"tournament/{name}.py" for name in ("awards", "pairing", "results", "standings")),
]
NOT_RULES = {"battle_conditions", "bot", "config", "diagram", "list_import", "map_view", "roster_view"}

# The nearest slip for each sign. The tool's others, such as << for +, die at once and would flatter the score.
# The sign | is left alone, as it mostly joins types.
SIGNS = ("Add_Sub", "Sub_Add", "Mul_Div", "Div_Mul", "FloorDiv_Div", "Mod_FloorDiv", "BitAnd_BitOr")
COMPARISONS = ("Lt_LtE", "LtE_Lt", "Gt_GtE", "GtE_Gt", "Eq_NotEq", "NotEq_Eq", "Is_IsNot", "IsNot_Is")
WORDS = ("TrueWithFalse", "FalseWithTrue", "AndWithOr", "OrWithAnd", "BreakWithContinue", "ContinueWithBreak")
OPERATORS = [
    get_operator(f"core/{name}")()
    for name in (
        *(f"ReplaceBinaryOperator_{sign}" for sign in SIGNS),
        *(f"ReplaceComparisonOperator_{comparison}" for comparison in COMPARISONS),
        *(f"ReplaceUnaryOperator_Delete_{sign}" for sign in ("Not", "USub")),
        *(f"Replace{word}" for word in WORDS),
        *("AddNot", "NumberReplacer", "ZeroIterationForLoop"),
    )
]


class Mutant(NamedTuple):
    path: Path
    operator: object
    occurrence: int
    line: int
    function: range  # the lines of the body that holds it, if one does

    def source(self):
        return mutate_code(self.path.read_text(encoding="utf-8"), self.operator, self.occurrence)

    def diff(self):
        before, after = self.path.read_text(encoding="utf-8").splitlines(), self.source().splitlines()
        return "\n".join(difflib.unified_diff(before, after, str(self.path), str(self.path), n=0, lineterm=""))


def modules():
    return sorted(path for pattern in RULES for path in Path("commandos").glob(pattern) if path.stem not in NOT_RULES)


def mutants_of(path):
    nodes = list(ast_nodes(get_ast(path.read_text(encoding="utf-8"))))
    for operator in OPERATORS:
        places = ((node, start) for node in nodes for start, _end in operator.mutation_positions(node))
        for occurrence, (node, (line, _column)) in enumerate(places):
            around = list(_outwards(node))
            if not any(map(_is_no_rule, around)) and not _is_idle(node):
                bodies = (each for each in around if each.type == "suite" and each.parent.type == "funcdef")
                lines = next((range(body.start_pos[0] + 1, body.end_pos[0]) for body in bodies), range(0))
                yield Mutant(path, operator, occurrence, line, lines)


def _outwards(node):
    while node:
        yield node
        node = node.parent


def _is_no_rule(node):
    """A message, an annotation, or a decorator's setting, such as the size of a cache."""
    if node.type == "funcdef":
        return node.name.value in ("line", "label")
    if node.type == "atom_expr":
        return node.get_first_leaf().value in ("_", "ngettext", "Annotated")
    return node.type in ("raise_stmt", "fstring", "decorator")


def _is_idle(node):
    """Against a limit plus EPSILON, < and <= are the same. And `if not x := y` is no Python."""
    if node.type in ("if_stmt", "while_stmt"):
        return node.children[1].type == "namedexpr_test"
    return node.type == "comparison" and "EPSILON" in node.get_code(include_prefix=False)
