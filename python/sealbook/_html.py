"""A result as a notebook shows it. Every text is escaped, and a chart is an image, in which nothing can run."""

from __future__ import annotations

import base64
import html
from typing import Any

# These classes keep a notebook from setting a price between dollar signs as a formula.
_OPENING = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:60em">'


def page(blocks: list[dict[str, Any]], charts: list[str], description: str) -> str:
    """The finding, the charts, and then the tables. `blocks` are the command's paragraphs."""
    first_table = next((position for position, block in enumerate(blocks) if "Table" in block), len(blocks))
    paragraphs = [_block(block) for block in blocks]
    paragraphs[0] = f'<div style="font-size:1.15em;font-weight:600">{paragraphs[0]}</div>'
    paragraphs[first_table:first_table] = [_chart(svg, description) for svg in charts]
    return _OPENING + "\n".join(paragraphs) + "</div>"


def _block(block: dict[str, Any]) -> str:
    if "Lines" in block:
        return _each("p", block["Lines"])
    if "List" in block:
        return f"<ul>{_each('li', block['List'])}</ul>" if block["List"] else ""
    title, table = block["Table"]
    if not table["rows"]:
        return ""
    rows = "".join(f"<tr>{_each('td', row)}</tr>" for row in table["rows"])
    header = f"<tr>{_each('th', table['columns'])}</tr>"
    return f"{_each('h4', [title])}<table><thead>{header}</thead><tbody>{rows}</tbody></table>"


def _each(tag: str, texts: list[str]) -> str:
    return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)


def _chart(svg: str, description: str) -> str:
    address = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return f'<p><img style="max-width:100%;background:#fff" alt="{html.escape(description)}" src="{address}"></p>'
