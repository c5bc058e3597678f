"""What every picture shares: text that stays text, and a wrapper that notebooks will show."""

import base64
import re

import markupsafe

FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: object) -> str:
    """Anything as text that is safe in HTML or SVG, between tags or in a quoted attribute.

    >>> escape('<b class="x">')
    '&lt;b class=&#34;x&#34;&gt;'
    """
    return str(markupsafe.escape(NOT_XML.sub("\ufffd", str(text))))


def image(svg: str, alt: str) -> str:
    """A picture as an `<img>`, which shows even in an untrusted notebook, unlike inline SVG."""
    data = base64.b64encode(svg.encode()).decode()
    source = f"data:image/svg+xml;base64,{data}"
    return f'<img src="{source}" alt="{escape(alt)}" style="max-width:100%">'


def bundle(svg: str, text: str) -> dict[str, str]:
    """A picture in the forms that notebooks choose between, with its `text` for terminals."""
    return {"text/plain": text, "text/html": image(svg, text), "image/svg+xml": svg}
