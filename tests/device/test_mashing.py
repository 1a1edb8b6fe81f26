"""Whatever is pressed, the firmware keeps going and its log replays."""

import random

import pytest

from turnto import Handheld
from turnto.books import bundled_names, load
from turnto.logs.replay import replay
from turnto.logs.saved import log_text
from turnto_device import pins
from turnto_device.app import App
from turnto_device.saves.upkeep import backup

BUTTONS = ["a"] * 5 + ["down"] * 3 + ["b", "up", "left", "right"]


@pytest.mark.parametrize("name", bundled_names())
def test_random_presses(name):
    built, pick = load(name, fast=True), random.Random(name)
    device = Handheld(built)
    frames = set()
    for _ in range(1500):
        device.press(pick.choice(BUTTONS))
        assert any(device.frame)
        frames.add(device.frame)
    assert len(frames) > 100
    assert replay(device.log, built).moves > 10


@pytest.mark.parametrize("cramped", [False, True])
@pytest.mark.parametrize("name", ["tutorial", "low-water", "paper-book"])
def test_random_presses_that_land_in_the_middle_of_other_work(name, cramped):
    built, pick = load(name, fast=True), random.Random(name)
    device = Handheld(built, seed=1)
    hardware = device.hardware
    hardware.cramped = lambda _: cramped
    for _ in range(2500):
        button = pins.BUTTONS.index(pick.choice(BUTTONS))
        hardware.ms += pick.choice([400, 400, 1200])
        for down in True, False:
            hardware.edges.append((button, down, hardware.ticks()))
        for _ in range(pick.choice([1, 2, 3, 5, 30])):
            device.app.step()
        if pick.random() < 0.004:
            hardware.power_on()
            device.app = App(hardware)
    saves = b"".join(backup(device.app))
    assert replay(log_text(saves), built).moves > 10
