"""Draws ratios of speed as an SVG bar chart."""

import math
from dataclasses import dataclass
from xml.sax.saxutils import escape

WIDTH = 760
LABELS = 130
BARS = 400
LINE = 22
FASTER, SLOWER, GRID, INK = "#2b7bba", "#d1603d", "#d8dde3", "#24292f"


@dataclass(frozen=True)
class Bar:
    label: str
    ratio: float
    note: str


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def draw(panels: dict[str, list[Bar]]) -> str:
    """The scale is logarithmic and bars start at 1x, so a loss points left."""
    ratios = [1.0, 2.0, *(bar.ratio for bars in panels.values() for bar in bars)]
    first, last = math.floor(math.log2(min(ratios))), math.ceil(math.log2(max(ratios)))

    def x_of(ratio: float) -> float:
        return LABELS + BARS * (math.log2(ratio) - first) / (last - first)

    parts = []
    y = 0
    for title, bars in panels.items():
        parts.append(text(16, y + 28, title, 'font-size="15" font-weight="bold"'))
        y += 40
        bottom = y + LINE * len(bars)
        for tick in (2.0**power for power in range(first, last + 1)):
            parts.append(f'<path d="M{x_of(tick):.0f} {y}V{bottom}" stroke="{INK if tick == 1 else GRID}"/>')
            parts.append(text(x_of(tick), bottom + 16, f"{tick:g}x", 'text-anchor="middle" font-size="11"'))
        for bar in bars:
            left, right = sorted([x_of(1), x_of(bar.ratio)])
            colour = FASTER if bar.ratio >= 1 else SLOWER
            parts.append(f'<path d="M{left:.0f} {y + LINE // 2}H{right:.0f}" stroke="{colour}" stroke-width="15"/>')
            parts.append(text(LABELS - 10, y + 15, bar.label, 'text-anchor="end"'))
            parts.append(text(LABELS + BARS + 55, y + 15, f"{bar.ratio:.3g}x", 'text-anchor="end" font-weight="bold"'))
            parts.append(text(LABELS + BARS + 63, y + 15, bar.note, 'font-size="11"'))
            y += LINE
        y += 28
    size = f'width="{WIDTH}" height="{y}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" fill="{INK}">'
    return "\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>", ""])
