"""The web application, and the server that offers it to this machine alone."""

import logging
import mimetypes
import socket

import waitress.server
from flask import Flask, Response, jsonify
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from ..core.errors import InputError
from ..core.settings import Settings
from .files import file_routes
from .fill import fill_routes
from .guard import add_security_headers, refuse_strangers
from .review import review_routes

LOOPBACK = "127.0.0.1"
THREADS = 8  # so that thumbnails still load while several models fill
SPOOL_BYTES = 64_000_000  # waitress would pass larger replies through a temporary file

mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and browsers care


class Studio:
    """Listens at `address` from its creation, and answers once `run` is called."""

    def __init__(self, settings: Settings) -> None:
        port = settings.studio.port
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError:
            raise InputError(
                f"Port {port} is taken or not allowed. If the studio is not already running there, "
                "choose another with --port, or any free one with --port 0."
            ) from None
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        app = create_app(settings)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue of thumbnails is no news
        self._server = waitress.server.create_server(
            app,
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=app.config["MAX_CONTENT_LENGTH"] + 1,
            outbuf_overflow=SPOOL_BYTES,
        )

    def run(self) -> None:
        self._server.run()
        raise KeyboardInterrupt  # which waitress swallows, and is the only way in which it stops


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = settings.studio.max_upload_mb * 1_000_000
    app.before_request(refuse_strangers)
    app.after_request(add_security_headers)
    app.register_error_handler(Exception, _explain)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    for routes in (file_routes(settings.paths), fill_routes(settings), review_routes(settings)):
        app.register_blueprint(routes)
    return app


def _explain(error: Exception) -> tuple[Response, int]:
    """Every failure as {"error": plain words}, which the page shows."""
    match error:
        case InputError():
            message, status = str(error), 400
        case ValidationError():
            message, status = f"The request is not valid: {error.errors()[0]['msg']}.", 400
        case HTTPException():
            message, status = error.description, error.code or 500
        case OSError():
            message, status = f"{error}. Check the workdir's permissions and free space.", 500
        case _:
            logging.getLogger(__name__).exception("A request failed")
            message, status = f"Something went wrong: {error}. The terminal has the details.", 500
    return jsonify(error=message), status
