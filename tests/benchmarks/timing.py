"""Side-by-side timing, printed as Markdown."""

import importlib
import time


def seconds(job, prepare=None, repeats=7, patience=1.5):
    """The best of a few runs. `prepare` makes a fresh argument for each, untimed."""
    times = []
    while len(times) < repeats and sum(times) < patience:
        arguments = [prepare()] if prepare else []
        start = time.perf_counter()
        job(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def peer(module):
    """A peer's module, or None if it isn't installed."""
    try:
        return importlib.import_module(module)
    except ImportError:
        print(f"({module} is not installed: pip install '.[peers]')")
        return None


def shown(duration):
    return f"{duration:.3g} s" if duration >= 0.9995 else f"{duration * 1e3:.3g} ms"


def header(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def compare(work, ours, peers, target=None):
    """One row: our time, the fastest peer's, and the ratio."""
    if not peers:
        print(f"| {work} | {shown(ours)} | | | | |", flush=True)
        return
    name = min(peers, key=peers.get)
    ratio = peers[name] / ours
    goal = "" if target is None else f"{target}x" + " (missed)" * (ratio < target)
    print(
        f"| {work} | {shown(ours)} | {name} | {shown(peers[name])} | {ratio:.3g}x | {goal} |",
        flush=True,
    )


COLUMNS = ("Work", "cogame", "Fastest peer", "Its time", "Ratio", "Target")
