"""The chart of docs/performance.md, as an SVG that reads on a light or a dark page."""

from collections.abc import Mapping
from html import escape

WIDTH, LABELS, ROW, MARGIN = 720, 210, 28, 16
OURS, THEIRS, INK = "#c8402f", "#8b949e", "#1f2328"


def chart(panels: Mapping[str, Mapping[str, float]]) -> str:
    """Bars from zero, under each title. The first of each panel is ours."""
    parts, y = [], MARGIN
    for title, values in panels.items():
        parts.append(f'<text x="{MARGIN}" y="{y + 16}" font-weight="600">{escape(title)}</text>')
        y += ROW
        scale = (WIDTH - LABELS - 80) / max(*values.values(), 1)
        for index, (name, value) in enumerate(values.items()):
            length = max(1, round(value * scale))
            parts += [
                f'<text x="{LABELS - 10}" y="{y + 15}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{LABELS}" y="{y}" width="{length}" height="20" fill="{THEIRS if index else OURS}"/>',
                f'<text x="{LABELS + length + 8}" y="{y + 15}">{value:,.0f}</text>',
            ]
            y += ROW
        y += MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" viewBox="0 0 {WIDTH} {y}"'
            f' role="img" font-family="system-ui, sans-serif" font-size="14" fill="{INK}">',
            "<title>Landlord beside its peers; shorter is better</title>",
            f'<rect width="{WIDTH}" height="{y}" rx="8" fill="#fff"/>',
            *parts,
            "</svg>\n",
        ]
    )
