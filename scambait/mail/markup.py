"""HTML to the text that a reader would see, with quotes marked as in plain mail."""

import re
from dataclasses import dataclass, field

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag

from scambait.mail.addresses import usable
from scambait.mail.limits import MAX_HTML_TAGS, Refused

_UNSEEN = frozenset(["script", "style", "title", "template", "xml", "svg", "select"])
_NOTABLE = _UNSEEN | {"blockquote", "pre"}
_PARAGRAPHS = frozenset(["p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "hr"])
_LINES = frozenset(
    """div tr li dt dd pre blockquote center address section article header footer main form
    caption figure""".split()  # noqa: SIM905
)
_HIDDEN = re.compile(
    r"(?:^|;)(?:display:none|visibility:hidden|mso-hide:all|opacity:0(?:\.0+)?(?:[;!]|$)"
    r"|max-height:0(?:px)?(?:[;!]|$))"
)
_FONT_SIZE = re.compile(r"(?:^|;)font-size:([^;!]*)")
_TINY = re.compile(r"0(?:\.0+)?[a-z%]*|[01](?:\.\d+)?p[xt]")
_QUOTE_NAMES = re.compile(r"gmail_quote|yahoo_quoted|protonmail_quote|replbq", re.IGNORECASE)


@dataclass
class Page:
    text: str = ""
    links: list[str] = field(default_factory=list)
    has_images: bool = False


@dataclass(frozen=True)
class _Setting:
    quoted: bool = False
    preformatted: bool = False
    tiny: bool = False


class _Lines:
    def __init__(self) -> None:
        self.done: list[str] = []
        self.pieces: list[str] = []
        self.quoted = False

    def add(self, text: str, quoted: bool) -> None:
        self.pieces.append(text)
        self.quoted = quoted if text.strip() else self.quoted

    def end(self, keep_empty: bool = False) -> None:
        line = " ".join("".join(self.pieces).split())
        if line or keep_empty:
            self.done.append(f"> {line}" if line and self.quoted else line)
        self.pieces = []


def render(html: str, max_tags: int = MAX_HTML_TAGS) -> Page:
    if html.count("<") > max_tags:
        raise Refused("html_too_complex")
    page, lines = Page(), _Lines()
    # The leading tag keeps BeautifulSoup from warning that the input looks like a URL or XML.
    html = "<html>" + re.sub(r"(?i)</(?:html|body)>", "", html)
    soup = BeautifulSoup(html, "lxml", multi_valued_attributes=None)
    # A stack, because mail nests deeper than Python recurses. A name stands for its closing tag.
    stack: list[tuple[PageElement | str, _Setting]] = [(soup, _Setting())]
    while stack:
        node, setting = stack.pop()
        if type(node) is NavigableString and not setting.tiny:
            first, *rest = node.split("\n") if setting.preformatted else [node]
            lines.add(first, setting.quoted)
            for line in rest:
                lines.end(keep_empty=True)
                lines.add(line, setting.quoted)
        elif type(node) is str:
            _break(node, lines)
        elif isinstance(node, Tag) and (inner := _inside(node, setting)):
            _note(node, page)
            _break(node.name, lines)
            if node.name != "br":
                stack.append((node.name, setting))
            if address := _address_behind(node):
                stack.append((NavigableString(f" <{address}>"), inner))
            stack.extend((child, inner) for child in reversed(node.contents))
    lines.end()
    page.text = "\n".join(lines.done)
    return page


def _inside(tag: Tag, outer: _Setting) -> _Setting | None:
    """The setting for what a tag contains, or None if it cannot be seen."""
    if tag.name not in _NOTABLE and "style" not in tag.attrs and "hidden" not in tag.attrs:
        return outer
    style = "".join(str(tag.get("style", "")).lower().split())
    if tag.name in _UNSEEN or tag.has_attr("hidden") or _HIDDEN.search(style):
        return None
    # Layouts set a size of zero on a container and a real one on its children.
    size = _FONT_SIZE.search(style)
    return _Setting(
        quoted=outer.quoted or (tag.name == "blockquote" and _cites(tag)),
        preformatted=outer.preformatted or tag.name == "pre" or "white-space:pre" in style,
        tiny=bool(_TINY.fullmatch(size[1])) if size else outer.tiny,
    )


def _cites(blockquote: Tag) -> bool:
    # A bare blockquote is only an indent.
    return (
        blockquote.get("type") == "cite"
        or "border-left" in str(blockquote.get("style", "")).lower()
        or bool(_QUOTE_NAMES.search(f"{blockquote.get('class')} {blockquote.get('id')}"))
    )


def _address_behind(tag: Tag) -> str | None:
    """In "write to my lawyer", the address may be only in the link."""
    if tag.name != "a" or "@" in (tag.string or "@"):
        return None
    scheme, _, target = str(tag.get("href", "")).partition(":")
    return usable(target.partition("?")[0]) if scheme.lower() == "mailto" else None


def _note(tag: Tag, page: Page) -> None:
    if tag.name == "img":
        page.has_images = True
    elif tag.name == "a" and (target := str(tag.get("href", "")).strip()):
        page.links.append(target)


def _break(name: str, lines: _Lines) -> None:
    if name == "br":
        lines.end(keep_empty=True)
    elif name in _LINES or name in _PARAGRAPHS:
        lines.end()
        if name in _PARAGRAPHS:
            lines.end(keep_empty=True)
    elif name in ("td", "th"):
        lines.add(" ", quoted=False)
