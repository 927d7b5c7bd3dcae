"""Our tree and shfmt's, each written out in one notation so that they can be compared.

Quoted characters are in «», and every command and compound is in brackets of its own.
"""

from __future__ import annotations

import re

from handrail.syntax import tree


def quoted(text):
    return f"«{text}»"


def tidy(text):
    return text.replace("»«", "").replace("«»", "")


def group(label, *items):
    return "[" + " ".join(filter(None, [label, *items])) + "]"


def outline(nodes):
    return "; ".join(map(_node, nodes))


def _word(word):
    return tidy("".join(map(_part, word)))


def _part(part):
    if isinstance(part, tree.Text):
        return quoted(part.text) if part.quoted else part.text
    if isinstance(part, tree.Arithmetic):
        return "$((" + "".join(map(_part, _substitutions(part.inner))) + "))"
    if isinstance(part, tree.Substitution):
        text = f"{part.kind}{outline(part.body)})"
    else:
        inner = _substitutions([*(part.index or []), *part.argument])
        text = "${" + part.name + "".join(f" $({outline(each.body)})" for each in inner) + "}"
    return f'"{text}"' if part.quoted else text


def _substitutions(word):
    for part in word:
        if isinstance(part, tree.Substitution):
            yield tree.Substitution(part.body, False)
        elif isinstance(part, tree.Param):
            yield from _substitutions([*(part.index or []), *part.argument])
        elif isinstance(part, tree.Arithmetic):
            yield from _substitutions(part.inner)


def _assign(assign):
    values = " ".join(map(_word, assign.values))
    return f"<{assign.name}{'+' * assign.append}={f'({values})' if assign.array else values}>"


def _node(node):
    redirects = [f"{r.fd}{r.op}{_word(r.target)}" for r in getattr(node, "redirects", [])]
    if isinstance(node, tree.Simple):
        words = list(map(_word, node.words))
        if words[:1] == ["[["]:
            inner = _substitutions([part for word in node.words for part in word])
            words = ["[[", *map(_part, inner)]
        return group("", *map(_assign, node.assigns), *words, *redirects)
    if isinstance(node, tree.Pipeline):
        return "! " * node.negated + " | ".join(map(_node, node.commands))
    if isinstance(node, tree.AndOr):
        return " ".join(f"{op} {_node(step)}".strip() for op, step in node.steps)
    if isinstance(node, tree.Block):
        return group("subshell" if node.subshell else "block", outline(node.body), *redirects)
    if isinstance(node, tree.If):
        return group("if", *(f"{outline(a)} then {outline(b)}" for a, b in node.branches))
    if isinstance(node, tree.Loop):
        return group("loop", outline(node.condition), "do", outline(node.body))
    if isinstance(node, tree.For):
        return group("for", node.name, *map(_word, node.words), "do", outline(node.body))
    if isinstance(node, tree.Case):
        arms = [group("|".join(map(_word, a)), outline(b)) for a, b, _ in node.arms]
        return group("case", _word(node.subject), *arms)
    return group("function", node.name, _node(node.body))


class ShfmtOutline:
    """Operators are read from the text, as their numbers differ between versions of shfmt."""

    def __init__(self, text):
        self.text = text.encode()

    def operator(self, position):
        pattern = rb"<<<|<<-?|&>>?|&&|\|[|&]?|<[>&(]?|>[>&|(]?"
        return re.match(pattern, self.text[position["Offset"] :])[0].decode()

    def statements(self, node, key="Stmts"):
        return "; ".join(map(self.statement, node.get(key, [])))

    def statement(self, statement):
        command = statement.get("Cmd", {"Type": "CallExpr"})
        text = self.command(command)
        for redirect in statement.get("Redirs", []):
            text = self.redirected(text, self.redirect(redirect))
        text = "! " * statement.get("Negated", False) + text
        return group("subshell", text) if statement.get("Background") else text

    def redirected(self, text, redirect):
        if text.startswith(("[if ", "[loop ", "[for ", "[case ")):
            return group("block", text, redirect)
        return f"{text[:-1]} {redirect}]".replace("[ ", "[", text == "[]")

    def redirect(self, redirect):
        op = self.operator(redirect["OpPos"])
        target = self.word(redirect["Word"])
        if op in ("<<", "<<-"):
            body = redirect.get("Hdoc", {})
            target = self.word(body, escapable="" if "«" in target else "$`\\")
            if op == "<<-":
                target = tidy(re.sub(r"(^«|\n)\t+", r"\1", target))
        return redirect.get("N", {}).get("Value", "") + op.rstrip("-") + target

    def command(self, node):
        kind = node["Type"]
        if kind == "CallExpr":
            assigns = map(self.assign, node.get("Assigns", []))
            return group("", *assigns, *map(self.word, node.get("Args", [])))
        if kind == "DeclClause":
            arguments = node.get("Args", [])
            assigns = [self.assign(each) for each in arguments if not each.get("Naked")]
            words = [
                each["Name"]["Value"] if "Name" in each else self.word(each["Value"])
                for each in arguments
                if each.get("Naked")
            ]
            return group("", *assigns, node["Variant"]["Value"], *words)
        if kind == "BinaryCmd":
            left, op = self.statement(node["X"]), self.operator(node["OpPos"])
            if op == "|&":
                left, op = self.redirected(left, "2>&1"), "|"
            return f"{left} {op} {self.statement(node['Y'])}"
        if kind in ("Block", "Subshell"):
            return group(kind.lower(), self.statements(node))
        if kind == "IfClause":
            branches = []
            while node:
                branches.append(
                    f"{self.statements(node, 'Cond')} then {self.statements(node, 'Then')}"
                )
                node = node.get("Else")
            return group("if", *branches)
        if kind == "WhileClause":
            return group("loop", self.statements(node, "Cond"), "do", self.statements(node, "Do"))
        if kind == "ForClause":
            return self.for_clause(node["Loop"], self.statements(node, "Do"))
        if kind == "CaseClause":
            arms = [
                group("|".join(map(self.word, arm["Patterns"])), self.statements(arm))
                for arm in node.get("Items", [])
            ]
            return group("case", self.word(node["Word"]), *arms)
        if kind == "FuncDecl":
            return group("function", node["Name"]["Value"], self.statement(node["Body"]))
        if kind == "TestClause":
            return group("[[", *self.substitutions(node))
        if kind == "ArithmCmd":
            return group("((", self.arithmetic(node))
        if kind == "CoprocClause":
            return group("subshell", self.statement(node["Stmt"]))
        assert kind == "TimeClause", kind
        return self.statement(node.get("Stmt", {}))

    def for_clause(self, header, body):
        if header["Type"] == "CStyleLoop":
            return group("loop", group("((", self.arithmetic(header)), "do", body)
        words = map(self.word, header.get("Items", [])) if "InPos" in header else ['"${@}"']
        return group("for", header["Name"]["Value"], *words, "do", body)

    def assign(self, node):
        value = self.word(node.get("Value", {}))
        if "Array" in node:
            elements = node["Array"].get("Elems", [])
            value = "(" + " ".join(self.word(each["Value"]) for each in elements) + ")"
        return f"<{node['Name']['Value']}{'+' * node.get('Append', False)}={value}>"

    def word(self, node, escapable=None):
        return tidy("".join(self.part(part, escapable) for part in node.get("Parts", [])))

    def part(self, node, escapable):
        kind, value = node["Type"], node.get("Value", "")
        if kind == "Lit" and escapable is None:
            return re.sub(r"\\(.)", lambda match: quoted(match[1]), value)
        if kind == "Lit":
            return quoted(re.sub(r"\\(.)", lambda m: m[1] if m[1] in escapable else m[0], value))
        if kind == "SglQuoted":
            return quoted(value.encode().decode("unicode_escape") if "Dollar" in node else value)
        if kind == "DblQuoted":
            return self.word(node, '$`\\"')
        if kind == "ExtGlob":
            return self.text[node["Pos"]["Offset"] : node["End"]["Offset"]].decode()
        if kind == "ArithmExp":
            return self.arithmetic(node)
        if kind == "ProcSubst":
            return f"{self.operator(node['OpPos'])}{self.statements(node)})"
        if kind == "CmdSubst":
            text = f"$({self.statements(node)})"
        else:
            text = "${" + " ".join([node["Param"]["Value"], *self.substitutions(node)]) + "}"
        return text if escapable is None else f'"{text}"'

    def arithmetic(self, node):
        return "$((" + "".join(self.substitutions(node)) + "))"

    def substitutions(self, node):
        if isinstance(node, dict) and node.get("Type") in ("CmdSubst", "ProcSubst"):
            yield f"$({self.statements(node)})"
        elif isinstance(node, (dict, list)):
            for child in node.values() if isinstance(node, dict) else node:
                yield from self.substitutions(child)
