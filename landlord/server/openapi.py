"""The OpenAPI document, made from the routes' annotations."""

import re
from functools import cache
from inspect import getdoc
from typing import Any

from aiohttp import web
from pydantic import TypeAdapter

from landlord import __version__
from landlord.server.rest import ROUTES, ErrorBody, Route

TOKENS: dict[str, list[str]] = {"anyone": [], "newcomer": ["player"], "moderator": ["admin", "player"]}


@cache
def document() -> dict[str, Any]:
    types = {("error", ""): ErrorBody} | {
        (f"{route.method} {route.path}", part): route.hints[part]
        for route in ROUTES
        for part in ("body", "return")
        if route.hints.get(part, web.Response) not in (web.Response, web.StreamResponse, type(None))
    }
    found, definitions = TypeAdapter.json_schemas(
        [(key, "validation", TypeAdapter(kind)) for key, kind in types.items()],
        ref_template="#/components/schemas/{model}",
    )
    schemas = {key: {"application/json": {"schema": schema}} for (key, _), schema in found.items()}
    paths: dict[str, dict[str, Any]] = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Landlord", "version": __version__},
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {who: {"type": "http", "scheme": "bearer"} for who in ("player", "admin")},
        },
    }


def _operation(route: Route, schemas: dict[tuple[str, str], Any]) -> dict[str, Any]:
    name = f"{route.method} {route.path}"
    query = route.hints["query"].model_json_schema() if "query" in route.hints else {"properties": {}}
    success: dict[str, Any] = {"description": "Done."}
    if (name, "return") in schemas:
        success["content"] = schemas[name, "return"]
    operation = {
        "operationId": route.handle.__name__,
        "summary": getdoc(route.handle) or "",
        "security": [{scheme: []} for scheme in TOKENS.get(route.who, [route.who])],
        "parameters": [
            {"name": key, "in": "path", "required": True, "schema": {"type": "string"}}
            for key in re.findall(r"{(\w+)}", route.path)
        ]
        + [
            {"name": key, "in": "query", "required": key in query.get("required", ()), "schema": schema}
            for key, schema in query["properties"].items()
        ],
        "responses": {
            "204" if route.hints["return"] is type(None) else str(route.status): success,
            "default": {"description": "A refusal.", "content": schemas["error", ""]},
        },
    }
    if "body" in route.hints:
        operation["requestBody"] = {"required": True, "content": schemas[name, "body"]}
    return operation
