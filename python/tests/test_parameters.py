"""What functions get and give, as people write them."""

import functools

import pandas as pd
import pytest
from harness import create, half_right, means, right, sums

import sealbook

HALF_AND_ALL = {"old": 0.5, "new": 1.0}


def renamed(**names):
    return [{names.get(key, key): value for key, value in row.items()} for row in sums(4)]


def beside(**columns):
    return [row | columns for row in sums(4)]


@pytest.mark.parametrize(
    ("scorer", "changes"),
    [
        (lambda output, label: output == label, {"cases": renamed(answer="output"), "label": "output"}),
        (lambda pred, output: pred == output, {"cases": renamed(answer="output"), "label": "output"}),
        (lambda case: case["output"] == case["label"], {"cases": renamed(answer="output"), "label": "output"}),
        (lambda response, reference: response == reference, {"cases": beside(response="an earlier one")}),
        (lambda text, label: text == label, {"cases": renamed(question="text")}),
        (lambda y_true, y_pred: y_pred == y_true, {}),
        (lambda output, case=None: output == case["answer"], {}),
        (lambda output, label, unit=None: output + unit == label + "kg", {"cases": beside(unit="kg")}),
        (functools.partial(lambda output, label, unit: output + unit == label, unit=""), {"cases": beside(unit="kg")}),
        (lambda **given: given["output"] == given["label"], {}),
    ],
)
def test_a_scorer_gets_the_output_whatever_the_columns_are_called(scorer, changes):
    assert means(create(**{"cases": sums(4)} | changes, metrics={"right": scorer}).run()) == HALF_AND_ALL


@pytest.mark.parametrize(
    ("scorer", "cases", "parameter"),
    [
        (lambda summary, label: summary == label, beside(summary="an earlier one"), "summary"),
        (lambda prediction, output: prediction == output, sums(4), "output"),
        (lambda pred, answer: pred == answer, renamed(answer="label"), "answer"),
        (lambda text, answer: text == answer, renamed(question="text"), "text"),
    ],
)
def test_a_scorer_that_would_miss_the_output_or_get_it_twice_is_refused(scorer, cases, parameter):
    with pytest.raises(sealbook.InputError, match=f"“{parameter}”"):
        create(cases=cases, metrics={"right": scorer})


def test_a_system_gets_the_input_as_a_text_or_the_case_as_keywords():
    def typed(whatever: str):
        return half_right(whatever)

    assert means(create(typed, lambda **case: right(case["question"]), cases=sums(4)).run()) == HALF_AND_ALL


def test_a_system_that_wants_an_input_is_refused_where_no_column_is_one():
    with pytest.raises(sealbook.InputError, match=r"“question”(.|\n)*sum"):
        create(cases=renamed(question="sum"))


@pytest.mark.parametrize(
    "wrapped",
    [
        float,
        lambda text: {"answer": text},
        lambda text: {"answer": int(text)},
        lambda text: {"answer": text, "confidence": 0.9},
        lambda text: {"output": text},
    ],
)
def test_a_returned_value_matches_its_label_and_reaches_a_scorer_as_it_was(wrapped):
    def is_as_returned(output, label):
        returned = wrapped(str(int(label)))
        return returned.items() <= output.items() if isinstance(returned, dict) else output == returned

    cases = [row | {"answer": float(row["answer"])} for row in sums(4)]
    metrics = {"right": "exact_match", "same": is_as_returned}
    study = create(lambda: wrapped("0"), lambda q: wrapped(right(q)), cases=cases, metrics=metrics, primary="right")
    result = study.run()
    assert means(result) == means(result, "same") == {"old": 0.25, "new": 1.0}


def test_joined_frames_whose_row_numbers_repeat():
    frame = pd.DataFrame(sums(4)).drop(columns="id")
    joined = pd.concat([frame[:2], frame[2:].reset_index(drop=True)])
    assert means(create(cases=joined).run()) == HALF_AND_ALL
