"""Any site that the user visits can make their browser call 127.0.0.1. Only our own page gets an answer."""

import re

from flask import Response, abort, request

LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)  # any port, for SSH tunnels
POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    if not LOCAL_HOST.fullmatch(host):  # another site's name, made to point at this machine
        abort(403, "The studio answers only at 127.0.0.1 and localhost.")
    own_origin = f"http://{host}"
    if (
        request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        or request.headers.get("Origin", own_origin) != own_origin
        or not request.headers.get("Referer", f"{own_origin}/").startswith(f"{own_origin}/")
    ):
        abort(403, "The studio does not answer other sites. Paste its address into the address bar.")


def add_security_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
