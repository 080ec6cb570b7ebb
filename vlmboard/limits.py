"""How much input is accepted. docs/files.md lists these for users."""

MB = 1024 * 1024

FEED_BYTES = 64 * MB
RUN_BYTES = 200 * MB
RUN_ROWS = 1_000_000
IMAGE_BYTES = 20 * MB
IMAGE_PIXELS = 50_000_000

# A visitor's entries travel with every request, so they have to stay small.
ENTRY_MODELS = 50
ENTRY_BENCHMARKS = 100
ENTRY_FIELDS = 250
ENTRY_BYTES = 1 * MB
REQUEST_BYTES = 2 * MB

# What the server holds for all visitors together (scored runs, pictures), and for how long unused.
HELD_BYTES = 1024 * MB
HELD_SECONDS = 3600
UPLOADS_AT_ONCE = 6
RUNS_AT_ONCE = 2
UPLOAD_SECONDS = 600
SILENT_SECONDS = 15
