"""The workbench: a local web application over the public API. Flask is imported only once it is started."""

DEFAULT_PORT = 8642
DEFAULT_TIME_LIMIT = 30.0
