"""Prints the public interface of the checkout in the current folder, as JSON: each name, and its shape.

It imports nothing from the tests, so that it can be run on an old release too.
"""

import argparse
import ast
import enum
import inspect
import json
import os
import re
import sys
from importlib import import_module
from pathlib import Path

import django
from django.apps import apps
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("config", "engine", "players", "tournaments")
LIBRARIES = ("engine", "tournaments/formats")
ENTRY_POINTS = {"config.asgi": "application", "config.celery": "app", "config.cli": "main"}
REFUSALS = ("Refusal", "Invalid", "Forbidden", "Missing", "Conflict", "TooLarge", "TooOften", "as_json")


def routes(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        path = prefix + re.sub(r"<(?:(\w+):)?\w+>", r"<\1>", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from routes(each, path)
        else:
            yield f"route /{path}", ""


def api():
    schema = import_module("drf_spectacular.generators").SchemaGenerator().get_schema(public=True)
    components = schema["components"]["schemas"]
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            name, query = f"api {method.upper()} {path}", operation.get("parameters", ())
            yield name, arguments((each["name"], each.get("required")) for each in query)
            for status, part in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
                yield f"{name} {status}", ""
                for media, content in part.get("content", {}).items():
                    whole = components.get(component_of(content["schema"]), content["schema"])
                    yield f"{name} {status} {media}", outline(whole, is_request=status == "body")
    for name, component in components.items():
        yield from json_shape(f"field {name}", component)


def outline(schema, is_request):
    """An answer's fields are all marked optional, since it may gain any."""
    needed = schema.get("required", ()) if is_request else ()
    fields = schema.get("properties")
    return arguments((field, field in needed) for field in fields) if fields else schema.get("type", "")


def component_of(schema):
    return schema.get("$ref", "").rpartition("/")[2]


def json_shape(name, schema):
    schema = next(iter(schema.get("allOf") or schema.get("oneOf") or ()), schema)
    yield name, schema.get("type") or component_of(schema)
    for value in schema.get("enum", ()):
        yield f"{name} = {value}", ""
    for key, inner in schema.get("properties", {}).items():
        yield from json_shape(f"{name}.{key}", inner)
    if "items" in schema:
        yield from json_shape(f"{name}[]", schema["items"])


def error_codes():
    for node in nodes_in(*PACKAGES):
        match node:
            case ast.Assign(targets=[ast.Name("code")], value=ast.Constant(str(code))):
                yield f"error {code}", ""
            case ast.Call(func=ast.Name(kind), args=[_, given, *_]) if kind in REFUSALS:
                codes = (each.value for each in ast.walk(given) if isinstance(each, ast.Constant))
                yield from ((f"error {code} as {kind}", "") for code in codes)


def commands():
    for name, app in get_commands().items():
        yield f"command {name}", ""
        if app.startswith(PACKAGES):
            parser = load_command_class(app, name).create_parser("crawford", name)
            usage, declared = (
                parser.format_usage(),
                re.findall(r"(?m)^  (-.*?)(?:  |$)", parser.format_help()),
            )
            for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(declared)):
                yield f"flag {name} {flag}", ""
            needed = re.sub(r"\[[^\[\]]*\]", "", re.sub(r"\[[^\[\]]*\]", "", usage)).split()[3:]
            yield f"command {name} needs", " ".join(needed)


def settings():
    for node in nodes_in("config"):
        match node:
            case ast.Call(func=ast.Name("text" | "switch" | "count"), args=[ast.Constant(name), *_]):
                yield f"variable {name}", ""
    yield from ((f"setting {name}", "") for name in vars(import_module("config.settings")) if name.isupper())
    for module, name in ENTRY_POINTS.items():
        if Path(module.replace(".", "/") + ".py").exists() and hasattr(import_module(module), name):
            yield f"entry {module}:{name}", ""


def tasks():
    app = import_module("config.celery").app
    app.loader.import_default_modules()
    for name, task in app.tasks.items():
        if not name.startswith("celery."):
            yield f"task {name}", signature(task.run)
            yield f"task {name} queue", app.amqp.router.route({}, name)["queue"].name


def models(now):
    for app in apps.get_app_configs():
        if not app.name.startswith(PACKAGES):
            continue
        yield f"app {app.label}", ""
        for model in app.get_models():
            meta = model._meta
            yield f"model {meta.label}", meta.db_table
            for field in (*meta.fields, *meta.many_to_many):
                yield f"column {meta.db_table}.{field.column}", field.get_internal_type()
                yield f"model {meta.label}.{field.name}", ""
                for value, _ in field.flatchoices:
                    yield f"column {meta.db_table}.{field.column} = {value}", ""
            if now:
                properties = inspect.getmembers_static(model, lambda member: isinstance(member, property))
                yield from ((f"model {meta.label}.{name}", "") for name, _ in properties)


def python_names(imported):
    for file in files_in(*LIBRARIES):
        module = import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
        yield f"python {module.__name__}", ""
        names = vars(module) if imported else {*defined_in(file), *getattr(module, "__all__", ())}
        for name in names:
            if not name.startswith("_"):
                yield from python_shape(f"python {module.__name__}:{name}", getattr(module, name))


def defined_in(file):
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def python_shape(name, value):
    ours = callable(value) and getattr(value, "__module__", "").startswith(PACKAGES)
    yield name, signature(value) if ours and not isinstance(value, enum.EnumType) else ""
    if not (ours and inspect.isclass(value)):
        return
    for base in reversed([base for base in value.__mro__ if base.__module__.startswith(PACKAGES)]):
        for key, member in (dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))).items():
            if key.startswith("_"):
                continue
            if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
                yield f"{name}.{key}", signature(getattr(value, key))
            else:
                yield f"{name}.{key}", ""
    if isinstance(value, enum.EnumType):
        yield from ((f"{name}.{key}", repr(each.value)) for key, each in value.__members__.items())


def signature(function):
    """Such as `(a, b=, *, c=)`: `=` marks what a caller may leave out."""
    try:
        found = inspect.signature(function)
    except ValueError:  # an exception with no constructor of its own
        return ""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in found.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def arguments(names):
    return "(" + ", ".join(["*", *(name if needed else f"{name}=" for name, needed in names)]) + ")"


def files_in(*folders):
    return sorted(file for folder in folders for file in Path(folder).rglob("*.py"))


def nodes_in(*folders):
    return (node for file in files_in(*folders) for node in ast.walk(ast.parse(file.read_bytes())))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--now", action="store_true", help="count too what only stands in for an old name")
    now = parser.parse_args().now
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    parts = routes(), api(), error_codes(), commands(), settings(), tasks(), models(now), python_names(now)
    print(json.dumps(dict(fact for part in parts for fact in part), indent=0, sort_keys=True))


if __name__ == "__main__":
    main()
