import pytest
from samples import CONLLU

from spacy_ccg.jobs import job as jobs
from spacy_ccg.jobs.converting import Converting
from spacy_ccg.jobs.outputs import output_named
from spacy_ccg.jobs.parsing import Parsing

TEXT = "".join(f"Kim{n}x likes cat{n}s 😀.\n\n" for n in range(400))
TREES = "".join(CONLLU.replace("cat", f"cat{n}").replace("first", f"f{n}") for n in range(400))


@pytest.mark.parametrize(
    ("kind", "model", "text"),
    [(Parsing, None, TEXT), (Parsing, "en_core_web_sm", TEXT), (Converting, None, TREES)],
    ids=["parser", "small", "trees"],
)
def test_a_full_vocabulary_stops_growing_and_changes_no_record(
    tmp_path, monkeypatch, kind, model, text
):
    (tmp_path / "in").write_text(text)

    def run():
        job = kind((tmp_path / "in",), output_named("json"), model)
        written = [(job.write(c, 1).data, len(job.nlp.vocab.strings)) for c in job.chunks()]
        return zip(*written, strict=True)

    texts, growing = run()
    monkeypatch.setattr(jobs, "_KEPT_WORDS", 0)
    same, level = run()
    assert same == texts and growing[-1] > growing[1] + 200 and level[-1] < level[1] + 20
