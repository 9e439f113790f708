"""The routes. Each is thin over the resolver or the formats, and none lets a request name a model, file or URL."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats import corpus, json_files
from vietcoref.formats.writing import encoded
from vietcoref.resolver import Resolver
from vietcoref.server import files, schema
from vietcoref.server.lanes import Lanes


def routes(resolver: Resolver, lanes: Lanes) -> APIRouter:
    router = APIRouter(generate_unique_id_function=lambda route: route.name)
    takes_document = partial(router.post, responses=schema.FAILURES, openapi_extra=schema.DOCUMENT_BODY)
    healthy = schema.Health(status="ok", version=version("vietcoref"))

    async def answer(request: Request, options: schema.Options, job: Callable[..., Document]) -> Response:
        _require_type(request, schema.JSON)
        return await lanes.run(
            request, lambda body: _response(job(_document(body, options.text_field), **options.model_dump()))
        )

    def rewritten(document: Document, **options: Any) -> Document:
        return resolver.rewrite(document, **options).as_document()

    @takes_document("/resolve", response_model=schema.Document)
    async def resolve(request: Request, options: Annotated[schema.ResolveOptions, Query()]) -> Response:
        """Find who is who: the text with its entities and relations."""
        return await answer(request, options, resolver.resolve)

    @takes_document("/rewrite", response_model=schema.RewrittenDocument)
    async def rewrite(request: Request, options: Annotated[schema.RewriteOptions, Query()]) -> Response:
        """Replace mentions by names. A document's own entities are used if it has them."""
        return await answer(request, options, rewritten)

    @takes_document("/relations", response_model=schema.Document)
    async def relations(request: Request, options: Annotated[schema.RelationsOptions, Query()]) -> Response:
        """Extract relations. A document's own entities are used if it has them."""
        return await answer(request, options, resolver.relations)

    @router.post("/convert", response_class=files.Converted, responses=schema.FAILURES, openapi_extra=schema.FILE_BODY)
    async def convert(request: Request, options: Annotated[schema.ConvertOptions, Query()]) -> Response:
        """The file in another format. The header `Vietcoref-Left-Out` lists labels that it has no place for."""
        _require_type(request, schema.FILE)
        return await lanes.run(request, partial(files.convert, options))

    @router.get("/health")
    async def health() -> schema.Health:
        """Answers once the model is loaded, however busy the server is."""
        return healthy

    return router


def _require_type(request: Request, media_type: str) -> None:
    """A browser lets any page post text or a form, but asks before it posts these types, and we never agree."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != media_type:
        raise HTTPException(415, f"send the body with the header Content-Type: {media_type}")


def _document(body: bytes, text_field: str) -> Document:
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"the body is not UTF-8, from byte {error.start} on") from error
    return corpus.from_record(json_files.decode(text), text_field)


def _response(document: Document) -> Response:
    return Response(encoded(json_files.line(document)), media_type=schema.JSON)
