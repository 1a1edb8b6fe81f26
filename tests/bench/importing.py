"""Times `import`: a PDF beside extracting its text alone, and a book beside one ten times as long.

uv run python tests/bench/importing.py [BOOK.pdf]
"""

import random
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import pypdfium2

sys.path.insert(0, str(Path(__file__).parents[1]))

from importers import formats
from turnto.importers import import_book, readers

RUNS = 9


def book_of(count):
    """Sections like the test book's, each after a few paragraphs of scenery."""
    dice = random.Random(count)
    scenery = " ".join(
        paragraphs[0].partition(". ")[0] + "." for paragraphs in formats.SECTIONS.values()
    )
    models = list(formats.SECTIONS.values())
    return {
        number: [scenery]
        + [
            text.replace("urn to 4", f"urn to {dice.randint(1, count)}")
            for text in models[number % len(models)]
        ]
        for number in range(1, count + 1)
    }


def extract(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def seconds(*jobs):
    """Each job's processor time at its first run, and its median over runs taken in turn."""
    runs = []
    for _ in range(RUNS):
        marks = [time.process_time()]
        for job, path in jobs:
            job(path)
            marks.append(time.process_time())
        runs.append([end - start for start, end in pairwise(marks)])
    return runs[0], [median(times) for times in zip(*runs, strict=True)]


def compare(name, baseline, measured):
    print(f"{name}: {measured:.3f} s beside {baseline:.3f} s, {measured / baseline:.2f} times")


def main(pdf=None):
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.pdf"), Path(folder, "large.pdf")
        formats.write_pdf(small, book_of(400), height=55)
        formats.write_pdf(large, book_of(4000), height=55)
        first, usual = seconds((extract, pdf or small), (import_book, pdf or small))
        compare("importing, beside extracting the text", *usual)
        compare(
            "of which, reading its lines with their places",
            *seconds((extract, pdf or small), (readers.read, Path(pdf or small)))[1],
        )
        compare("importing at the first run, which compiles the phrases", *first)
        compare(
            "4,000 sections, beside 400", *seconds((import_book, small), (import_book, large))[1]
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
