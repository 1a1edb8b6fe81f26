"""The largest book that is imported."""

FILE_MB = 200
UNPACKED_MB = 400
MARKUP_MB = 40
TEXT_MB = 6
PAGES = 5000
LINES = 300_000
CREATURES = 20  # in one section
STAND_INS = 5  # for one battle

# These are the book compiler's.
SECTIONS = 20_000
HIGHEST_SECTION = 32_767
SECTION_CHARACTERS = 60_000
CHOICES = 60
FOES = 10

NAME = 38
