import json
import math
import os
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import spacy
from browsing import postorder
from samples import CONLLU, ROOT

from spacy_ccg import formats
from spacy_ccg.server.messages import Question
from spacy_ccg.server.service import Service

# Set this to 10000 for the full load, which takes some minutes.
REQUESTS = int(os.environ.get("SPACY_CCG_REQUESTS", "480"))
JSON = {"Content-Type": "application/json"}
SPACED = b"a " * 501
TREE = b'{"conllu": "1\\t%s\\t%s\\tX\\tX\\t_\\t0\\troot\\t_\\t_"}'
# Each body, its status, and a part of the cause.
BAD = [
    (b"{", 422, "not JSON"),
    (b"", 422, "JSON object"),
    (b"[]", 422, "JSON object"),
    (b"{}", 422, "exactly one"),
    (b'{"text": "\xff"}', 400, "not UTF-8"),
    (b'{"text": "a", "nbest": %s}' % (b"1" * 5000), 400, "too many digits"),
    (b'{"text": "\\ud800"}', 422, "text has a lone surrogate"),
    (b'{"text": "\xed\xa0\x80"}', 422, "text has a lone surrogate"),
    (b'{"tokens": [["a\\udc00"]]}', 422, "tokens.0.0 has a lone surrogate"),
    (b'{"conllu": "\\ud800"}', 422, "conllu has a lone surrogate"),
    (b'{"text": "a", "format": "%w\\ud800"}', 422, "format has a lone surrogate"),
    (b'{"text": "a", "\\ud800": 1}', 422, "lone surrogate"),
    (b'{"text": 1}', 422, "text: "),
    (b'{"text": "a", "nbest": NaN}', 422, "nbest: "),
    (b'{"text": "a", "tokens": [["a"]]}', 422, "exactly one"),
    (b'{"tokens": [[""]]}', 422, "tokens.0.0: "),
    (b'{"tokens": [[]]}', 422, "tokens.0: "),
    (b'{"text": "a", "format": "yaml"}', 422, "unknown format"),
    (b'{"text": "a", "constraints": [{"start": 0, "end": 9}]}', 422, "no words 0:9"),
    (b'{"text": "a", "constraints": [{"start": 0, "end": 1, "category": "(("}]}', 422, "category"),
    (b'{"text":"a b c", "constraints":[{"start":0, "end":2}, {"start":1, "end":3}]}', 422, "cross"),
    (b'{"text": "%s", "nbest": 50}' % (b"cats " * 500), 413, "20,000 tokens"),
    (b'{"text": "%s"}' % (b"(" * 5000), 413, "a word may"),
    (b'{"tokens": [["%s"]]}' % SPACED, 413, "a word may"),
    (TREE % (SPACED, b"a"), 413, "a word may"),
    (TREE % (b"a", SPACED), 413, "a word may"),
    (b'{"text": "%s"}' % (b"a" * 1_000_000), 413, "1,000,000 bytes"),
]


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as opened:
        yield opened


def parsed(client, **question):
    response = client.post("/parse", json=question).raise_for_status()
    return [json.loads(line) for line in response.json()["output"].splitlines()]


def test_it_listens_on_loopback_and_describes_itself(server, client):
    assert server.url.startswith("http://127.0.0.1:")
    assert client.get("/health").json() == {"status": "ok"}
    assert "/parse" in client.get("/openapi.json").json()["paths"]
    assert client.get("/health", headers={"Host": "site.invalid"}).status_code == 400


@pytest.mark.parametrize("name", [*formats.WRITERS, r"%w|%s \n"])
def test_it_writes_what_the_library_does(client, nlp, name):
    text = "Kyle sees cats. They sleep."
    answer = client.post("/parse", json={"text": text, "format": name}).json()
    assert answer["output"] == nlp(text)._.ccg.to(name)


def test_tokens_and_trees_keep_their_sentences(client):
    sentences = [["It", "rains.", "It", "pours"], ["Go"]]
    assert [record["words"] for record in parsed(client, tokens=sentences)] == sentences
    first, second = parsed(client, conllu="\ufeff" + CONLLU.replace("\t2\tobj", "\t7\tobj"))
    assert "conllu, line 4: head 7" in first["reason"] and second["id"] == "second"


def test_constraints_and_nbest_hold_for_one_request_only(client):
    text = "It rained.  I saw the man in the park."
    before = parsed(client, text=text)
    for start, end in ((1, 4), (2, 7)):
        span = {"sentence": 1, "start": start, "end": end}
        _, found = parsed(client, text=text, constraints=[span], nbest=2)
        assert (start, end) in [node[:2] for node in postorder(found["root"])]
        assert len(found["alternatives"]) == 1
    assert parsed(client, text=text) == before


@pytest.mark.parametrize(("body", "status", "cause"), BAD, ids=lambda value: ascii(value)[:50])
def test_a_bad_request_is_refused_with_the_reason(client, body, status, cause):
    response = client.post("/parse", content=body, headers=JSON)
    assert response.status_code == status and cause in response.json()["detail"]


def test_a_body_of_unstated_length_is_limited_too(client):
    body = (b" " * 100_000 for _ in range(11))
    assert client.post("/parse", content=body, headers=JSON).status_code == 413


def test_a_models_converter_is_loaded_once_and_keeps_the_given_trees(monkeypatch):
    loaded, load = [], spacy.load
    monkeypatch.setattr(spacy, "load", lambda name, **kw: loaded.append(name) or load(name, **kw))
    service = Service("en_core_web_sm")
    assert loaded == ["en_core_web_sm"]
    # The pipeline's own parser would call the object "dobj".
    assert "\t2\tobj\t" in service.parse(Question(conllu=CONLLU, format="conllu")).output
    assert service.parse(Question(text="Kim sees cats.")).sentences[0].status == "complete"


def test_many_clients_each_get_their_own_answers_in_level_memory(server):
    def ask(seed):
        generator, statuses = random.Random(seed), Counter()
        with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
            for _ in range(math.ceil(REQUESTS / 32)):
                name = "Kim" + "".join(generator.choices("abcdefghij", k=12))
                if generator.random() < 0.1:
                    body, expected, _ = generator.choice(BAD)
                    response = client.post("/parse", content=body, headers=JSON)
                    assert response.status_code == expected
                else:
                    format = generator.choice(["json", "auto", "xml", "drs", "svg"])
                    question = {"text": f"{name} sees {name}s.", "format": format}
                    response = client.post("/parse", json=question | {"nbest": seed % 3 + 1})
                    assert name in response.json()["output"]
                statuses[response.status_code] += 1
        return statuses

    memory, statuses = [], Counter()
    for seeds in (range(16), range(16, 32)):
        with ThreadPoolExecutor(16) as pool:
            statuses += sum(pool.map(ask, seeds), Counter())
        processes = [server.process, *server.process.children()]
        memory.append(sum(process.memory_info().rss for process in processes) / 1e6)
    print(statuses, memory)
    assert statuses[200] > 0.8 * REQUESTS and memory[1] < 1.05 * memory[0]


@pytest.mark.parametrize("start", [b"", b'{"tokens": '])
def test_deeply_nested_json_is_refused_whether_or_not_the_stack_holds_it(client, start):
    body = start + b"[" * 30_000 + b"]" * 30_000 + b"}" * bool(start)
    response = client.post("/parse", content=body, headers=JSON)
    assert response.status_code in (400, 422) and len(response.content) < 1000


def test_the_manuals_request_gets_the_manuals_answer(client):
    page = (ROOT / "docs/server.md").read_text()
    body, answer = re.search(r"-d '(.*?)'.*?```json\n(.*?)```", page, re.DOTALL).groups()
    assert client.post("/parse", content=body, headers=JSON).json() == json.loads(answer)
