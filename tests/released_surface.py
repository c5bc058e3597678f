"""All that users can rely on, by name: what `samples/released.json` is made of.

A parameter is written `name`, with `*` before it if it is keyword-only and `=` after it if it
may be left out.
"""

import ast
import importlib
import inspect
import io
import pkgutil
import re
import textwrap
from contextlib import redirect_stdout, suppress

import gamecore
from gamecore.cli import main
from gamecore.files import packaged
from gamecore.grading.catalog import load_course


def public_names():
    """Each name in a package's `__all__`, and what it stands for."""
    packages = [m.name for m in pkgutil.walk_packages(gamecore.__path__, "gamecore.") if m.ispkg]
    modules = map(importlib.import_module, ["gamecore", "gamecore.grading.kit", *packages])
    return {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in modules
        for name in getattr(module, "__all__", ())
    }


def surface():
    """Names and members with their parameters, commands with their flags, and exercise ids."""
    found, public = {}, public_names()
    for name, thing in public.items():
        found[name] = parameters(thing)
        if is_our_class(thing):
            found |= members(name, thing)
        elif inspect.isfunction(thing):  # a widget's class has no public name, but is documented
            result = thing.__annotations__.get("return")
            result = thing.__globals__.get(result) if isinstance(result, str) else result
            if is_our_class(result) and not any(result is other for other in public.values()):
                found |= members(f"{name}()", result)
    for command in re.findall(r"^    (\w+)", usage(), re.MULTILINE):
        found[f"$ gamecore {command}"] = flags(command)
    course = load_course(packaged("exercises"))
    lessons = {name: [e.id for e in course.lesson(name).exercises] for name in course.names}
    return found | {"$ gamecore": flags()} | lessons


def is_our_class(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("gamecore.")


def parameters(thing):
    """The parameters of one of our functions, methods or constructors."""
    if is_our_class(thing):
        makers = filter(inspect.isfunction, (thing.__init__, thing.__new__))
        own = (maker for maker in makers if maker.__module__ not in ("enum", "typing"))
        return parameters(next(own, None))[1:]
    if not (inspect.isfunction(thing) or inspect.ismethod(thing)):
        return []
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * is_optional(p)
        for p in inspect.signature(thing).parameters.values()
        if p.kind is not p.VAR_KEYWORD
    ]


def is_optional(parameter):
    return parameter.default is not parameter.empty or parameter.kind is parameter.VAR_POSITIONAL


def members(name, cls):
    """A class's public methods, properties, fields and attributes, inherited ones included."""
    names = set()
    for base in filter(is_our_class, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base), *assigned_to_self(base)}
    return {
        f"{name}.{member}": parameters(getattr(cls, member, None))
        for member in names
        if not member.startswith("_")
    }


def assigned_to_self(cls):
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                yield node.attr


def usage(*command):
    with redirect_stdout(io.StringIO()) as text, suppress(SystemExit):
        main([*command, "--help"])
    return text.getvalue()


def flags(*command):
    return sorted(set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", usage(*command), re.MULTILINE)))
