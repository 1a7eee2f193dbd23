"""How much mail we are willing to read. Each limit is well above what people really send."""

# The large providers allow 25 MB of attachments, which base64 makes about 35 MB.
MAX_MAIL_BYTES = 40_000_000
# Parsing costs by the line, and the largest mail has about 520,000 lines of base64.
MAX_LINES = 600_000
MAX_HEADER_BYTES = 256_000
MAX_HEADERS = 5_000
MAX_DEPTH = 20
MAX_PARTS = 500
MAX_TEXT_CHARS = 300_000
# These two count all the text parts of a mail together, before HTML is turned into text.
MAX_BODY_BYTES = 4_000_000
MAX_HTML_TAGS = 30_000

# These cut instead of refusing.
MAX_FIELD_CHARS = 8_000
MAX_SUBJECT_CHARS = 500
MAX_REFERENCES = 50

# Past these, an attachment is listed but not read.
MAX_DOCUMENTS = 3
MAX_DOCUMENT_BYTES = 10_000_000
MAX_DOCUMENT_PAGES = 10
MAX_DOCUMENT_CHARS = 50_000
MAX_DOCUMENT_CPU_SECONDS = 3
MAX_DOCUMENT_SECONDS = 15
MAX_DOCUMENT_MEMORY_BYTES = 512_000_000


class Refused(Exception):
    """A mail is past a limit."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
