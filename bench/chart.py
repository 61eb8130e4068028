"""Draws speed ratios as bars on a logarithmic scale."""

import math
from html import escape

LEFT, PER_DOUBLING, ROW = 400, 60, 26
FILL = 'fill="#2b7a78"'


def svg(ratios: list[tuple[str, float]]) -> str:
    """A ratio below 1 extends to the left of the axis."""
    height = ROW * len(ratios) + 50
    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="22" font-weight="bold">Times as fast as the peer (log scale)</text>',
    ]
    for index, (name, ratio) in enumerate(ratios):
        top, length = 36 + ROW * index, round(PER_DOUBLING * math.log2(ratio))
        parts += [
            f'<text x="10" y="{top + 14}">{escape(name)}</text>',
            f'<rect x="{LEFT + min(length, 0)}" y="{top}" width="{abs(length)}" height="18" {FILL}/>',
            f'<text x="{LEFT + max(length, 0) + 6}" y="{top + 14}">{ratio:.1f}×</text>',
        ]
    parts.append(f'<path d="M{LEFT} 32V{height - 14}" stroke="black"/>')
    head = f'width="860" height="{height}" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {head}>', *parts, "</svg>\n"])
