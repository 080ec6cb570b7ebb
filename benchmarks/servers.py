"""Our page and the baselines, each in a process of its own."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from benchmarks.feeds import feed_file
from tests.servers import ROOT, serving


@contextmanager
def running(*, baseline: bool, models: int) -> Iterator[str]:
    """The server's address. The baseline with no models is an empty Gradio page."""
    with ExitStack() as stack:
        options = ["--source", stack.enter_context(feed_file(models))] if models else []
        command = (sys.executable, "-m", "benchmarks.direct_page" if baseline else "vlmboard")
        yield stack.enter_context(serving(*options, command=command, cwd=ROOT)).url
