"""Which part of what a function returns is its answer."""

import json

from harness import create, means, sums

REPLY = {"role": "assistant", "content": "blue", "reasoning_content": "Or amber?"}


def test_the_answer_is_taken_out_of_whatever_holds_it():
    call = {"name": "find", "args": {}, "id": "1", "type": "tool_call"}
    graph = [
        {"type": "ai", "content": "", "tool_calls": [call]},
        {"type": "tool", "content": "amber", "tool_call_id": "1"},
        {"type": "ai", "content": "blue"},
    ]
    conditions = {
        "completion": lambda: {"object": "chat.completion", "choices": [{"message": REPLY}]},
        "choice": lambda: {"index": 0, "message": REPLY},
        "blocks": lambda: [{"type": "thinking", "thinking": "Or amber?"}, {"type": "text", "text": "blue"}],
        "graph": lambda: {"messages": graph},
        "nested": lambda: {"output": [REPLY]},
        "context": lambda: {"answer": "blue", "context": "amber"},
    }
    study = create(cases=sums(2), conditions=conditions, metrics={"right": lambda answer: answer == "blue"})
    assert means(study.run()) == dict.fromkeys(conditions, 1)


def test_an_answer_need_not_be_a_text():
    returned = {"answer": 42, "passages": ["43"]}
    metrics = {"right": lambda messages, output: messages[-1]["content"] == "42" and output == returned}
    study = create(old=lambda: returned, new=lambda: {"answer": 43}, cases=sums(2), metrics=metrics)
    assert means(study.run()) == {"old": 1, "new": 0}


def test_a_string_is_a_text_whatever_it_holds():
    texts = [json.dumps({"answer": "B", "steps": ["A?"]}), json.dumps([REPLY])]
    metrics = {"right": lambda messages, output: output in texts and messages[-1]["content"] == output}
    study = create(old=lambda: texts[0], new=lambda: texts[1], cases=sums(2), metrics=metrics)
    assert means(study.run()) == {"old": 1, "new": 1}
