"""`turnto flash`, `list`, `remove` and `update`."""

from __future__ import annotations

from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import Port
from turnto.errors import UserError
from turnto.files import printable

Books = Annotated[list[str], typer.Argument(metavar="BOOK...")]


@app.command()
def flash(books: Books, port: Port = None) -> None:
    """Put books on a handheld that is plugged in and switched on."""
    from turnto.link.handhelds import open_library
    from turnto.link.ports import choose_port
    from turnto.link.shelf import book_files, load_shelf

    name = choose_port(port)
    packs = book_files(load_shelf(books))
    with open_library(name) as library:
        library.flash(packs)


@app.command("list")
def list_books(port: Port = None) -> None:
    """Show the books on a handheld, and the room that is left."""
    from turnto.link.device import connect
    from turnto.link.ports import choose_port
    from turnto.link.storage import kilobytes

    with connect(choose_port(port)) as device:
        books = device.books()
        cluster, free = device.space()
    width = max((len(book.slug) for book in books), default=0)
    for book in books:
        title = " ".join(book.title.split())
        print(printable(f"{book.slug:{width}}  {kilobytes(book.size):>8}  {title}"))
    count = {0: "No books", 1: "1 book"}.get(len(books), f"{len(books)} books")
    print(f"{count}, and {cluster * free // 1024:,} KB free.")


@app.command()
def remove(books: Books, port: Port = None) -> None:
    """Take books off a handheld. Their saved games stay until the room is needed."""
    from turnto.link.handhelds import open_library
    from turnto.link.ports import choose_port

    with open_library(choose_port(port)) as library:
        for book in dict.fromkeys([library.find(name) for name in books]):
            library.remove(book)
            print(printable(f"Removed {book.slug}."))
        print(f"The backup from before is {library.backup_path}")


@app.command()
def update(
    port: Port = None,
    force: Annotated[
        bool, typer.Option("--force", help="Check every file, even if up to date.")
    ] = False,
) -> None:
    """Give a handheld this tool's firmware, keeping its books and saves."""
    from turnto.link.device import Device
    from turnto.link.firmware import is_current, update_firmware
    from turnto.link.handhelds import open_library
    from turnto.link.payload import COMPILED_FOR, firmware_files
    from turnto.link.ports import choose_port

    name = choose_port(port)
    firmware_files(COMPILED_FOR)  # compiled now, so that the handheld is not kept waiting
    with open_library(name) as library:
        device = library.storage
        if not isinstance(device, Device):
            raise UserError(f"{device.name}: the drive is the PC's for now. Run: turnto install")
        if is_current(device) and not force:
            print("The firmware is up to date.")
            return
        update_firmware(device, library)
    print("The firmware is updated, and the handheld is restarting.")
