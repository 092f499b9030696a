"""How the notebooks report. Jupyter draws each chart; anywhere else it is printed as text."""

import sys
from base64 import b64encode
from contextlib import contextmanager
from html import escape
from io import BytesIO
from itertools import cycle
from textwrap import fill

DRAWN = "ipykernel" in sys.modules
if DRAWN:
    from IPython.display import HTML, display
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

COLOURS = ("#a8321f", "#1f6a9c", "#3d7a35", "#7b3fa0", "#8a6a12")


@contextmanager
def claim(words):
    """Says so if what the page claims is no longer true, or can no longer be checked."""
    try:
        yield
    except AssertionError:
        print(f"No longer holds: {words}")
    except Exception as error:
        print(f"Cannot be checked ({error!r}): {words}")


def percent(chance):
    return f"{float(chance):.1%}".replace(".0%", "%")


def bars(title, chances):
    """A bar for each name. `chances` maps the names to fractions."""
    if not (DRAWN and any(chances.values())):
        _print(title, chances)
        return
    figure, axes = _blank(title, 0.5 + 0.22 * len(chances))
    drawn = axes.barh(list(chances), [float(each) for each in chances.values()], color=COLOURS[0])
    axes.bar_label(drawn, [percent(each) for each in chances.values()], padding=3, fontsize=9.5)
    axes.set(xticks=[], xlim=(0, 1.3 * max(chances.values())), ylim=(len(chances) - 0.4, -0.6))
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)
    _show(figure, f"Bar chart. {title}. {_listed(chances)}.")


def curves(title, across, series):
    """A line for each name. `series` maps the names to fractions by position."""
    if not DRAWN:
        for name, chances in series.items():
            _print(f"{title}, by {across[0].lower()}{across[1:]}: {name}", chances)
        return
    figure, axes = _blank(title, 3 + 0.2 * len(series))
    for (name, chances), colour, mark in zip(series.items(), cycle(COLOURS), cycle("osD^v")):
        heights = [float(each) for each in chances.values()]
        axes.plot(list(chances), heights, color=colour, marker=mark, markersize=4.5, label=name)
        axes.set_xticks(list(chances))
    axes.set(xlabel=across, ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", alpha=0.35)
    figure.legend(loc="outside lower left", frameon=False, fontsize=9.5)
    told = " ".join(f"{name}: {_listed(chances)}." for name, chances in series.items())
    _show(figure, f"Line chart. {title}, by {across.lower()}. {told}")


def _print(title, chances):
    block = "█" if (sys.stdout.encoding or "").lower() == "utf-8" else "#"
    print(title)
    for name, chance in chances.items():
        print(f"{percent(chance):>5} {block * round(10 * chance):10} {name}")
    print()


def _listed(chances):
    return "; ".join(f"{name}, {percent(chance)}" for name, chance in chances.items())


def _blank(title, inches_high):
    figure = Figure(figsize=(4.2, inches_high), layout="constrained")
    figure.suptitle(fill(title, 46), x=0.01, ha="left", fontsize=10, fontweight="bold")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=9.5)
    return figure, axes


def _show(figure, description):
    # As HTML, because Jupyter's own figures reach the page without a text alternative.
    figure.savefig(svg := BytesIO(), format="svg", metadata={"Date": None})
    source = f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
    display(HTML(f'<img class="plot" alt="{escape(description)}" src="{source}">'))
