"""A pack that shares its one buffer with the saves."""

import io
import zlib

import pytest

from turnto.books import load
from turnto_core.pack import Pack
from turnto_core.workspace import Workspace


@pytest.fixture(scope="module")
def built():
    return load("tutorial")


def test_a_block_is_read_again_once_the_buffer_has_been_used_for_something_else(built):
    workspace = Workspace()
    pack = Pack(io.BytesIO(built.pack), workspace)
    text = pack.text(0, 2)
    workspace.holds, workspace.buffer[:] = None, bytes(len(workspace.buffer))
    assert pack.text(0, 2) == text == built.open().text(0, 2) != b""


def test_reading_leaves_a_sector_that_is_being_gathered_alone(built):
    workspace = Workspace()
    pack = Pack(io.BytesIO(built.pack), workspace)
    sector = b"s" * len(workspace.buffer)
    workspace.holds, workspace.busy, workspace.buffer[:] = None, True, sector
    assert pack.text(0, 2) == built.open().text(0, 2)
    assert workspace.buffer == sector


def test_inflating_borrows_the_reserve_when_there_is_no_other_room(built, monkeypatch):
    workspace, expected, decompress = Workspace(), built.open().text(0, 2), zlib.decompress
    pack = Pack(io.BytesIO(built.pack), workspace)

    def only_in_the_reserve(*arguments):
        if workspace._reserve:
            raise MemoryError
        return decompress(*arguments)

    monkeypatch.setattr(zlib, "decompress", only_in_the_reserve)
    held = len(workspace._reserve)
    assert pack.text(0, 2) == expected
    assert len(workspace._reserve) == held > 300
