"""The [studio] section of pipeline.toml."""

from pydantic import Field

from .base import Section


class StudioSettings(Section):
    port: int = Field(default=8642, ge=0, le=65535, description="The port on 127.0.0.1. 0: any free one.")
    browser: bool = Field(default=True, description="Open the page in the default browser.")
    max_upload_mb: int = Field(default=100, ge=1, description="The largest picture file that the page takes.")
