"""A mistake in a source is reported with its file, line and cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnto.books import build
from turnto.errors import SourceError
from turnto_core.game import new_game


def problems(source):
    with pytest.raises(SourceError) as caught:
        build(source)
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("- [Go](#postren)", 'no section is called "postren". Did you mean "postern"?'),
        ("`loose 2 strength`", 'no rule starts with "loose". Did you mean "lose"?'),
        ("`lose 2 strenght`", 'nothing gives or declares "strenght". Did you mean "strength"?'),
        ("`gain 2 strenght`", 'no score "strenght". Did you mean "strength"?'),
        ("`gain 2 strength points`", 'Did you mean "strength"?'),
        ("`gain 2 stamina`", 'no score "stamina"'),
        ("`test luck`", "It has dexterity, strength, valour."),
        ("`if has key: pause`", 'nothing gives or declares "key"'),
        ("`gain key to the door`", "needs double quotes"),
        ("`ending win`", "It needs `lost` or `won` there."),
        ("`lose 1 meal, gain pie` `if has pie: pause`", "Put a semicolon between two rules."),
        ("`gold = 10`", "`counter Gold = 10`"),
        ("Here. `gain lamp", "a backtick is not closed"),
        ("- [Flee] (#postern)", "a link is written [its words](#section)"),
        ("- [Flee](#the postern)\n- [On](#postern)", "with hyphens for spaces"),
        ("- [Flee](#postern\n- [On](#postern)", "a link is written"),
        ("![](old well.png)", "with %20 for a space"),
        ("`fighter " + "x" * 29 + ": dexterity 3, strength 3`", "can have 28 characters"),
        ("`lose 2`", "is not finished"),
        ("`lose 1d20 strength`", "cannot roll 1d20"),
        ("`gain 40000 coins`", "past the limit of 32,767"),
        ("`else: pause`", "must come straight after an `if`"),
        ("`if strength > 3`", "governs nothing"),
        ("`damage 3`", "straight after a `fight`"),
        ("`fight Rat`", "needs scores"),
        ("`fight Rat: dexterity 3`", "needs two scores"),
        ("`fight Rat: dexterity 3, strength 3; on hit: pause`", "cannot stand in a battle's rules"),
        ("`lose 2 foe strength`", "only in the rules of a battle"),
        ("`" + "fight Rat: dexterity 3, strength 3;" * 11 + "`", "10 foes"),
        ("- [Run](#postern) `escape`", "needs a `fight` before it"),
        ("`pay 2 meals`", "belongs after a choice"),
        ("`pick 2`", "before a list of choices"),
        ("`return to camp`", 'no `note` says where "camp" is'),
        ("`gain key; learn key`", "both learnt, and gained"),
        ("`gain " + "x" * 39 + "`", "limit of 38 characters"),
        ("Turn to [the gate](#postern).", "must be a choice"),
        ("![](nowhere.png)", 'no picture "nowhere.png"'),
        ("`" + "if 1: " * 14 + "pause`", "nested deeper"),
        ("> " * 200 + "Deep.", "nested deeper"),
        ("`if " + "not " * 400 + "1: pause`", "too many parts"),
        ("`go to gate`", "never waits for the player: Gate → Gate"),
    ],
)
def test_one_mistake(mistake, cause):
    (problem,) = problems(f"## gate\n\n{mistake}\n\n`ending won`\n\n## postern\n\n`ending won`\n")
    assert problem.startswith("book.md:3: ")
    assert cause in problem


def test_every_mistake_is_reported_in_one_run_in_order():
    source = """---
titel: Oops
rules: protus
---
## a
One line,
and `gain` on the next.
```
pause
loose 1 valour
```
- [On](#c)
## b
No way out.
## d
`ending won`
## B
"""
    assert [int(problem.split(":")[1]) for problem in problems(source)] == [2, 3, 7, 10, 12, 13, 17]


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("---\nrules: fighting fantasy\n\n## 1\n`ending won`", 1, 'a line of "---" after it'),
        ("---\nblank sections: 5\n---\n## 1\n`ending won`", 2, '"by hand: yes"'),
        ("\n## 1\n```\n" + "gain 1 valour\n" * 2100 + "ending won\n```", 2, "too long"),
        ("## 1\n`gain 1\nvalour` and\n`loose`", 4, '"loose"'),
        ("## 1\n<!-- A\nnote. -->\n`loose`", 4, '"loose"'),
    ],
    ids=["front matter", "blank sections", "long rules", "wrapped rule", "comment"],
)
def test_a_mistake_is_put_at_its_own_line(source, line, cause):
    (problem,) = problems(source)
    assert problem.startswith(f"book.md:{line}: ")
    assert cause in problem


def test_a_loop_through_several_sections_is_named():
    (problem,) = problems("## 1\n`go to 2`\n## 2\nOn. `go to 3`\n## 3\n`go to 2`\n")
    assert problem.endswith("2 → 3 → 2.")


def test_a_file_with_no_sections_says_how_to_start_one():
    assert '"## 1"' in problems("Only words.")[0]


LANGUAGE = """
gain lose all 2 1d6 strength lamp initial if else : ; on 1-2 once fight Rat: dexterity 3 , ( )
has not and = > + test valour go to a b ending won ask pick pay escape item use hit end battle
foe roll say "x" note here as return every section together ` ` ` ## - > [x](#a)
"""
WORDS = [*LANGUAGE.split(), "\n", "\n\n"]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join))
def test_any_jumble_of_the_language_builds_and_plays_or_is_explained(jumble):
    try:
        built = build(f"## a\n`{jumble}`\n\n- [On](#b) `{jumble}`\n## b\n`ending won`")
    except SourceError as error:
        assert all(problem.line > 0 and problem.cause for problem in error.problems)
    else:
        game = new_game(built.open(), lambda: 2)
        for _ in range(6):
            assert game.moves() or game.outcome()
            if game.moves():
                game.play(game.moves()[0])
