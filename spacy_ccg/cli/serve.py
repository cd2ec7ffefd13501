"""`spacy-ccg serve`"""

from importlib.util import find_spec
from typing import Annotated

import typer

from spacy_ccg.cli import options
from spacy_ccg.errors import CCGError

_LOOPBACK = "127.0.0.1", "localhost"


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. There is no authentication.")
    ] = _LOOPBACK[0],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    model: options.Model = None,
    queue: Annotated[
        int, typer.Option(min=1, help="How many requests may wait before more are refused.")
    ] = 64,
    seconds: Annotated[
        int, typer.Option(min=1, help="How long the work for one request may take.")
    ] = 30,
) -> None:
    """Answer JSON requests, and show derivations on a web page."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise CCGError("the server needs FastAPI: install spacy_ccg with its extra [server]")
    import uvicorn
    from fastapi.middleware.trustedhost import TrustedHostMiddleware

    from spacy_ccg.server.app import create_app
    from spacy_ccg.server.service import Service

    app = create_app(Service(model), queue, seconds)
    if host in _LOOPBACK:
        # Otherwise any web site could reach the server, through a name of its own for this machine.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=_LOOPBACK)
    uvicorn.run(app, host=host, port=port, access_log=False)
