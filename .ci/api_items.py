"""Reads a listing that api.py printed into items that can be compared one by one.

What users cannot tell apart is made equal: the names of parameters, the `impl` block that holds a
method, a bound written inline or after `where`, and the private traits that seal a public one.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

# Traits from other crates. In a sealed trait's bounds, any other name that is not listed is private.
FOREIGN_TRAITS = set(
    """Any AsRef Clone Component Copy Debug Default Display Eq Error Fn FnMut FnOnce From FusedFuture
    Future Hash Into IntoFuture IntoIterator Iterator Ord PartialEq PartialOrd Send Sized Sync
    Unpin""".split()
)


@dataclass
class Item:
    """One thing that a program can depend on."""

    line: str
    # What may not change at all, such as a function's types.
    shape: str = ""
    # What the item asks of its users, such as bounds. This may shrink.
    needs: set[str] = field(default_factory=set)
    # What its users may rely on, such as `const`. This may grow.
    gives: set[str] = field(default_factory=set)


def top_level(text: str):
    """Yields the index of each character outside all brackets. The outermost pair counts."""
    depth = 0
    for index, letter in enumerate(text):
        if letter in ")]}" or (letter == ">" and text[index - 1 : index] != "-"):
            depth -= 1
        if depth == 0:
            yield index
        if letter in "([{<":
            depth += 1


def cut(text: str, separator: str) -> tuple[str, str]:
    """The text before and after the first separator outside brackets."""
    for index in top_level(text):
        if text.startswith(separator, index):
            return text[:index].strip(), text[index + len(separator) :].strip()
    return text.strip(), ""


def split(text: str, separator: str) -> list[str]:
    parts = []
    while text.strip():
        part, text = cut(text, separator)
        parts.append(part)
    return parts


def bracketed(text: str, opener: str) -> tuple[str, str]:
    """The inside of the brackets that the text starts with, if it does, and what follows them."""
    if not text.startswith(opener):
        return "", text
    end = next(index for index in top_level(text) if index > 0)
    return text[1:end].strip(), text[end + 1 :]


def rename(text: str, names: dict[str, str]) -> str:
    # After `::` comes an associated item, which may share its name with a parameter.
    return re.sub(r"(?<!::)(?<![\w$])'?\w+", lambda word: names.get(word[0], word[0]), text)


def parameter_names(generics: str) -> list[str]:
    return [re.match(r"(?:const )?('?\w+)", part)[1] for part in split(generics, ",")]


def numbered(names: list[str], prefix: str) -> dict[str, str]:
    return {name: f"${prefix}{index}" for index, name in enumerate(names)}


def bounds(*clauses: str) -> set[str]:
    """Each single bound in lists of generic parameters and in `where` clauses."""
    found = set()
    for clause in split(",".join(filter(None, clauses)), ","):
        subject, traits = cut(cut(clause, " = ")[0], ": ")
        found.update(f"{subject}: {name}" for name in split(traits, " + ") if name != "?Sized")
    return found


@dataclass
class Block:
    """The header of an `impl` block, with its parameters numbered in order of use."""

    header: str
    names: dict[str, str]
    needs: set[str]

    @staticmethod
    def read(line: str) -> "Block":
        generics, rest = bracketed(line.removeprefix("impl"), "<")
        header, where = cut(rest, " where ")
        declared = [*parameter_names(generics), "'_"]
        used = [word for word in re.findall(r"'?\w+", header) if word in declared]
        names = numbered(list(dict.fromkeys(used + declared)), "T")
        header = rename(header, names)
        del names["'_"]  # In a method, it means the lifetime of an argument.
        names["Self"] = cut(header, " for ")[1] or header
        return Block(header, names, bounds(rename(generics, names), rename(where, names)))


def read_function(line: str, outer_names: dict[str, str]) -> tuple[str, Item]:
    qualifiers, name, rest = re.fullmatch(r"(.*?)\bfn (\w+)(.*)", line).groups()
    declared = parameter_names(bracketed(rest, "<")[0])
    generics, rest = bracketed(rename(rest, outer_names | numbered(declared, "F")), "<")
    parameters, rest = bracketed(rest, "(")
    result, where = cut(rest, " where ")
    item = Item(line, needs=bounds(generics, where))

    types = []
    for index, parameter in enumerate(split(parameters, ",")):
        pattern, kind = cut(parameter, ": ")
        if kind.startswith("impl "):
            item.needs |= bounds(f"argument {index + 1}: {kind.removeprefix('impl ')}")
            kind = "impl"
        types.append(kind or pattern.removeprefix("mut "))
    if result.startswith("-> impl "):
        item.gives |= bounds(f"result: {result.removeprefix('-> impl ')}")
        result = "-> impl"
    words = qualifiers.split()
    item.gives |= {"const"} & set(words)
    item.needs |= {"unsafe"} & set(words)
    # The number of generic parameters matters to a caller who writes `f::<T>()`.
    count = sum(not name.startswith("'") for name in declared)
    item.shape = f"{'async' in words} {count} ({', '.join(types)}) {result}"
    return name, item


def read_member(line: str, outer_names: dict[str, str]) -> tuple[str, Item]:
    """A function, constant, static, type alias or associated type."""
    declared = re.match(r"(?:pub )?(const|static|type) (?!fn |unsafe )(\w+)(.*?);?$", line)
    if not declared:
        return read_function(line, outer_names)
    kind, name, rest = declared.groups()
    if kind != "type":
        rest = cut(rest, " = ")[0]
    return name, Item(line, shape=kind + rename(rest, outer_names))


def read_data_type(line: str):
    """Yields a struct or an enum, and then each of its fields or variants."""
    attributes, kind, rest = re.fullmatch(r"(.*?)pub (struct|enum) \w+(.*?);?", line).groups()
    names = numbered(parameter_names(bracketed(rest, "<")[0]), "T")
    generics, rest = bracketed(rename(rest, names), "<")
    is_tuple = rest.startswith("(")
    if is_tuple:
        body, where = bracketed(rest, "(")
    else:
        where, body = cut(rest, "{")
        body = body.removesuffix("}")

    members = {}
    for index, part in enumerate(split(body, ",")):
        if kind == "enum":
            members[f"variant {re.match(r'(?:#.*?] )?([A-Za-z0-9_]+)', part)[1]}"] = part
        elif part.startswith("pub "):
            members[f"field {index if is_tuple else part.split()[1].rstrip(':')}"] = part

    defaults = [cut(parameter, " = ")[1] for parameter in split(generics, ",")]
    item = Item(line, shape=f"{kind} {defaults}")
    item.needs = bounds(generics, where.strip().removeprefix("where "))
    has_private_fields = kind == "struct" and len(members) < len(split(body, ","))
    if "#[non_exhaustive]" not in attributes and not has_private_fields:
        item.gives.add(f"users can list all its members ({', '.join(sorted(members))})")
    yield "", item
    for name, part in members.items():
        yield name, Item(part, shape=part)


def read_blocks(lines: list[str]):
    """Yields what is in the `impl` blocks under a type or a trait, and its auto traits."""
    for line in map(str.strip, lines):
        if line.startswith("is "):
            for marker in line.removeprefix("is ").split(" + "):
                yield marker, Item(line)
        elif re.match(r"impl\b", line):
            block = Block.read(line)
            trait, target = cut(block.header, " for ")
            if trait in ("Send", "Sync", "Unpin"):
                yield trait, Item(line)
            elif target and trait != "Drop":  # No program can call `drop` or usefully ask for it.
                yield f"impl {block.header}", Item(line, needs=block.needs)
        else:
            name, item = read_member(line, block.names)
            if target:
                yield f"impl {block.header}, {name}", item
            else:
                item.shape = f"{block.header} {item.shape}"
                item.needs |= block.needs
                yield name, item


def read_trait(lines: list[str], public_traits: set[str]):
    """Yields a trait, its members, and its implementations."""

    def is_private(bound: str) -> bool:
        name = re.match(r"'?[\w:]*", cut(bound, ": ")[1])[0]
        return not name.startswith("'") and name not in public_traits

    rest = re.fullmatch(r"pub trait \w+(.*)", lines[0])[1]
    names = numbered(parameter_names(bracketed(rest, "<")[0]), "T")
    generics, rest = bracketed(rename(rest, names), "<")
    parents, where = cut(rest, " where ")
    parents = bounds(f"Self{parents}")
    is_sealed = any(map(is_private, parents))

    first_block = next((n for n, line in enumerate(lines) if line.startswith("  impl")), len(lines))
    members = dict(read_member(line.strip(), names) for line in lines[1:first_block])
    item = Item(lines[0], shape=f"trait {len(names)}", needs=bounds(generics, where))
    item.gives = {bound for bound in parents if not is_private(bound)}
    # A new method can clash with one of the same name in a user's own extension trait.
    item.needs |= {f"a new member `{name}`" for name in members}
    if not is_sealed:
        item.needs |= parents
        item.gives.add("users can implement it")
    yield "", item

    for name, member in members.items():
        if not is_sealed:
            # Users' implementations repeat the signature, so it can change in neither direction.
            member.needs = member.gives = member.needs | member.gives
        yield name, member
    for name, member in read_blocks(lines[first_block:]):
        if is_sealed:
            member.needs = {bound for bound in member.needs if not is_private(bound)}
            if " as " in member.shape:
                member.shape = "a type that a private trait chooses"
        yield name, member


def sections(listing: str) -> list[tuple[str, list[str]]]:
    """Each public path, with the lines under it."""
    parts = [part.strip().splitlines() for part in re.split(r"^# ", listing, flags=re.M)[1:]]
    return [(lines[0], lines[1:]) for lines in parts]


def traits(listing: str) -> set[str]:
    return set(re.findall(r"^pub trait (\w+)", listing, re.M))


def read(listing: str, own_traits: set[str]) -> dict[tuple[str, str], list[Item]]:
    """The items by path and member. A function and a macro, for one, can share a name."""
    items = defaultdict(list)
    for path, lines in sections(listing):
        if path.endswith("::*"):
            for line in lines:
                name = re.search(r"(\w+(::\*)?);$", line)[1]
                items[path.removesuffix("*") + name, ""].append(Item(line))
            continue
        if "::prelude::" in path or lines[0].startswith("macro_rules!"):
            found = [("", Item(lines[0]))]
        elif lines[0].startswith("pub trait "):
            found = read_trait(lines, FOREIGN_TRAITS | own_traits)
        elif re.match(r"(#\[.*?\] ?)*pub (struct|enum) ", lines[0]):
            found = [*read_data_type(lines[0]), *read_blocks(lines[1:])]
        else:
            found = [("", read_member(lines[0], {})[1]), *read_blocks(lines[1:])]
        for member, item in found:
            items[path, member].append(item)
    return dict(items)
