import json
import re
from pathlib import Path

import pytest

from made_up import long_book
from playing import book
from turnto.analysis.checking import check
from turnto.books import build, bundled_names
from turnto.logs.replay import replay
from turnto_core.game import WON

FAULTY = sorted(Path(__file__).with_name("faulty").glob("*.md"))
PLANTED = re.compile(r" *<!-- (\w+): ([a-z ]+) -->")
SOUND = "## 1\n\n- [On](#2) `gain key`\n\n## 2\n\n`if has key: ending won`\n"


def found(checked):
    return sorted((each.line, each.level, each.kind) for each in checked.findings)


@pytest.mark.parametrize("source", FAULTY, ids=lambda path: path.stem)
def test_every_planted_fault_is_found_at_its_line_and_nothing_else(source):
    """The books mark their faults with comments."""
    lines = enumerate(source.read_text().split("\n"), 1)
    planted = [(number, *mark) for number, line in lines for mark in PLANTED.findall(line)]
    assert found(check(source)) == sorted(planted)


@pytest.mark.parametrize("name", [name for name in bundled_names() if "paper" not in name])
def test_bundled_content_has_no_fault_and_a_winning_log(name):
    checked = check(name)
    assert (checked.findings, checked.winnable) == ([], "proved")
    assert replay(checked.log.decode(), name).outcome == WON


def test_a_book_on_paper_has_no_fault_and_no_verdict():
    checked = check("paper-book")
    assert (checked.findings, checked.winnable) == ([], "undecided")


def test_a_key_that_comes_too_late_is_found_among_400_sections():
    source = long_book().replace("`if has cx key`", "`if has kx key`", 1)
    line = source[: source.index("`if has kx key`")].count("\n") + 1
    checked = check(build(source))
    assert (line, "error", "never") in found(checked)
    assert checked.sections == {"proved": 398, "disproved": 2, "undecided": 0}


def test_three_keys_and_a_riddle_are_put_together():
    rooms = "".join(
        f"## {n}\n\n- [Take](#{n + 1}) `gain {name} key`\n- [Leave](#{n + 1})\n- [Die](#9)\n\n"
        for n, name in enumerate(("red", "green", "blue"), 1)
    )
    door = "has red key and not has green key and has blue key and answer = 4711"
    built = book(
        f"{rooms}## 4\n\n`ask; if {door}: ending won`\n\n- [No](#9)\n\n## 9\n\n`ending lost`"
    )
    assert replay(check(built).log.decode(), built).outcome == WON


def test_a_battle_that_can_be_fled_and_come_back_to_is_no_trap():
    battle = "`fight Ogre: dexterity 8, strength 8`\n\n- [Run](#1) `escape`\n- [On](#3)"
    source = f"## 1\n\n- [In](#2)\n\n## 2\n\n{battle}\n\n## 3\n\n`ending won`"
    assert check(book(source)).findings == []


def test_a_battle_in_which_nobody_can_be_hurt_is_not_passed():
    checked = check(book("`fight Ghost: dexterity 8, strength 8; damage 0; foe damage 0`"), 0.2)
    assert ("undecided", "hopeless") in [each[1:] for each in found(checked)]


def test_with_no_budget_nothing_is_called_proved_or_disproved():
    checked = check(book(SOUND), budget=0)
    assert (checked.winnable, checked.log) == ("undecided", b"")
    assert {each.level for each in checked.findings} == {"undecided"}


def test_a_budget_that_is_no_number_is_refused(turnto):
    assert "--budget: give a number" in turnto("check", "tutorial", "--budget", "nan")[1]


def test_a_count_too_high_to_follow_is_not_decided():
    source = "## 1\n\n`set n to (n + 2); if n = 9001: ending won`\n\n- [On](#1)\n- [No](#2)"
    checked = check(book(source + "\n\n## 2\n\n`ending lost`"), budget=0.5)
    assert (checked.winnable, checked.count("error")) == ("undecided", 0)


def test_where_prose_can_change_things_nothing_is_an_error():
    source = "## 1\n\nA door.\n\n- [On](#2)\n\n## 2\n\nThe end?\n\n## 3\n\nSecret. `ending won`"
    checked = check(book(source, front="by hand: yes"))
    assert [(each.level, each.section) for each in checked.findings] == [("warning", "3")]
    assert checked.winnable == "undecided"


def test_turn_to_any_reaches_a_section_that_nothing_links_to():
    source = "## 1\n\n- If you know where, go there `turn to any`\n- [No](#2)\n\n"
    checked = check(book(source + "## 2\n\n`ending lost`\n\n## 77\n\n`ending won`"))
    assert (checked.findings, checked.winnable) == ([], "proved")


def test_the_command_writes_a_log_that_replay_accepts(turnto):
    Path("b.md").write_text(SOUND)
    status, printed = turnto("check", "b.md", "--log", "won.log")
    assert (status, "Winnable: proved" in printed) == (0, True)
    assert "The game is won" in turnto("replay", "won.log", "--book", "b.md")[1]


def test_the_command_exits_1_on_an_error_and_names_file_and_line(turnto):
    Path("b.md").write_text(SOUND + "\n## 3\n\n`ending lost`")
    status, printed = turnto("check", "b.md")
    assert status == 1
    assert 'b.md:9: error: section "3" cannot be reached: nothing leads to it.' in printed
    assert json.loads(turnto("check", "b.md", "--json")[1])["findings"][0]["line"] == 9


def test_a_warning_fails_only_a_strict_check(turnto):
    Path("b.md").write_text("## 1\n\n`gain spoon` `ending won`")
    assert (turnto("check", "b.md")[0], turnto("check", "b.md", "--strict")[0]) == (0, 1)


def test_a_pack_is_checked_by_section(turnto):
    Path("b.pack").write_bytes(build(SOUND + "\n## 3\n\n`ending lost`").pack)
    assert "b.pack, 3: error:" in turnto("check", "b.pack")[1]


def test_the_log_never_replaces_another_file(turnto):
    Path("b.md").write_text(SOUND)
    assert turnto("check", "b.md", "--log", "b.md")[0] == 1
    assert Path("b.md").read_text() == SOUND


def test_a_campaign_that_cannot_be_won_is_an_error(turnto):
    turnto("new", "c", "--campaign")
    Path("c.md").write_text(Path("c.md").read_text().replace("ending won", "ending lost"))
    status, printed = turnto("check", "c.md", "--budget", "0.1")
    assert (status, "cannot be won" in printed, "Winnable: proved" in printed) == (1, True, False)


def test_a_choice_with_a_mistake_does_not_spoil_the_dice_after_it(tmp_path):
    (tmp_path / "b.md").write_text(
        "## 1\n\n- [On](#2)\n- [Back](#1) `if visited nowhere`\n\n"
        "## 2\n\n`if 1d6 > 3: ending won; else: ending lost`"
    )
    assert found(check(tmp_path / "b.md")) == [(4, "error", "link")]
