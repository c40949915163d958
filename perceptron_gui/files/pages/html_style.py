"""A web page's style sheet, for the screen and for paper."""

STYLE = """
:root { color-scheme: light; --ink: #1a2029; --muted: #586271; --rule: #dde2e9; --accent: #117a55; }
body {
  max-width: 54rem; margin: 3rem auto; padding: 0 1.5rem; color: var(--ink); background: #fff;
  font: 0.95rem/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC",
    sans-serif;
  overflow-wrap: break-word; print-color-adjust: exact;
}
header p { margin: 0; color: var(--accent); font-weight: 600; }
h1 { margin: 0 0 1rem; font-size: 2.2rem; line-height: 1.2; }
h2 {
  margin: 2.4rem 0 0; padding-bottom: 0.3rem; font-size: 1.3rem;
  border-bottom: 2px solid var(--accent);
}
h3 { margin: 0 0 0.3rem; font-size: 1rem; }
h2, h3, .listing .remark { break-after: avoid; }
section > p, section > figure { margin-right: 2rem; }
figure { margin: 1.5rem 0; text-align: center; break-inside: avoid; }
img {
  width: auto; height: auto; max-width: 100%; max-height: 36rem; border-radius: 6px;
  outline: 1px solid var(--rule);
}
figcaption, .remark { margin: 0.4rem 0; color: var(--muted); font-size: 0.87rem; }
section { margin-right: -2rem; }
section > h2 { margin-right: 2rem; }
.narrow, .wide { box-sizing: border-box; padding: 1.1rem 2rem 0 0; }
.narrow { display: inline-block; width: 49.5%; vertical-align: top; }
.narrow:only-of-type { width: 100%; }
.wide:not(.listing), tr { break-inside: avoid; }
table {
  width: 100%; border: 0; border-collapse: collapse; font-size: 0.85rem;
  font-variant-numeric: tabular-nums;
}
th, td {
  padding: 0.25rem 0.35rem; border: 0; border-bottom: 1px solid var(--rule); text-align: right;
}
th { color: var(--muted); border-bottom-color: var(--muted); font-weight: 600; }
th:first-child, td:first-child, .facts td { text-align: left; }
td:first-child { min-width: 7.6rem; }
.listing table { width: auto; min-width: 50%; }
.listing td:first-child { min-width: 0; }
.listing th, .listing td { padding: 0.25rem 0.7rem; }
.formulas { margin: 0.9rem 0; break-inside: avoid; }
.facts td:first-child { width: 9rem; color: var(--muted); }
.current { background: #fdf3c8; font-weight: 600; }
.gap td:first-child { background: #f2f4f7; color: var(--muted); text-align: center; }
@media screen { .narrow, .wide { overflow-x: auto; } }
@media screen and (max-width: 40rem) { .narrow { width: 100%; } }
@page { margin: 18mm; }
@media print {
  html { font-size: 10pt; }
  body { max-width: none; margin: 0; padding: 0 2rem; }
  img { max-height: 23rem; }
}
"""
