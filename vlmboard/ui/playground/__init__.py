"""The playground tab's calls."""

from vlmboard.ui.call import Handler, Upload

CALLS: dict[str, Handler] = {}
UPLOADS: dict[str, Upload] = {}
