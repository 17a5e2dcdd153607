"""Rewrites f-strings as `str.format` calls, so that Python 3.11 can run code written for 3.12."""

from collections.abc import Sequence

import libcst as cst

_code = cst.Module([]).code_for_node


def as_format_calls(source: bytes) -> bytes:
    """Return the program with `str.format` for each f-string, or unchanged if it won't parse."""
    try:
        return cst.parse_module(source).visit(_Rewriter()).bytes
    except (cst.ParserSyntaxError, cst.CSTValidationError, SyntaxError, ValueError, RecursionError):
        return source


class _Rewriter(cst.CSTTransformer):
    def on_visit(self, node: cst.CSTNode) -> bool:
        return not isinstance(node, cst.FormattedString | cst.ConcatenatedString)

    def leave_FormattedString(
        self, original_node: cst.FormattedString, updated_node: cst.FormattedString
    ) -> cst.BaseExpression:
        return _rewritten(original_node)

    def leave_ConcatenatedString(
        self, original_node: cst.ConcatenatedString, updated_node: cst.ConcatenatedString
    ) -> cst.BaseExpression:
        return _rewritten(original_node)


def _rewritten(node: cst.FormattedString | cst.ConcatenatedString) -> cst.BaseExpression:
    """Rewrite one string, keeping its brackets and line breaks so that line numbers hold."""
    bracketed = cst.parse_expression(f"({_joined(node)})")
    return bracketed.with_changes(lpar=node.lpar, rpar=node.rpar) if node.lpar else bracketed


def _joined(node: cst.BaseExpression) -> str:
    if isinstance(node, cst.ConcatenatedString):
        return f"{_joined(node.left)} + {_code(node.whitespace_between)}{_joined(node.right)}"
    if not isinstance(node, cst.FormattedString):
        return _code(node)
    values: list[str] = []
    template = _template(node.parts, values)
    prefix, quote = node.prefix.replace("f", ""), node.quote
    return f"{prefix}{quote}{template}{quote}.format({', '.join(values)})"


def _template(parts: Sequence[cst.BaseFormattedStringContent], values: list[str]) -> str:
    """Return the `str.format` template for `parts`, and add each field's code to `values`."""
    template = ""
    for part in parts:
        if not isinstance(part, cst.FormattedStringExpression):
            template += _code(part)
            continue
        conversion = part.conversion
        if part.equal:
            template += "{}"
            values.append(repr(_code(part.expression) + _code(part.equal)))
            conversion = conversion or ("" if part.format_spec else "r")
        value = part.expression.visit(_Rewriter())
        assert isinstance(value, cst.CSTNode)
        values.append(f"({_code(value)})")
        spec = _template(part.format_spec or (), values)
        conversion_part = f"!{conversion}" if conversion else ""
        spec_part = f":{spec}" if spec else ""
        template += "{" + conversion_part + spec_part + "}"
    return template
