from spacy_ccg import formats
from spacy_ccg.jobs import job as jobs
from spacy_ccg.jobs.parsing import Parsing


def test_a_full_vocabulary_stops_growing_and_changes_no_record(tmp_path, monkeypatch):
    (tmp_path / "in").write_text("".join(f"Kim{n}x likes cat{n}s 😀.\n" for n in range(400)))

    def run():
        job = Parsing((tmp_path / "in",), formats.writer("json"), layout="lines")
        written = [(job.write(c, c.first).text, len(job.nlp.vocab.strings)) for c in job.chunks()]
        return zip(*written, strict=True)

    texts, growing = run()
    monkeypatch.setattr(jobs, "_KEPT_WORDS", 0)
    same, level = run()
    assert same == texts and growing[-1] > growing[1] + 300 and level[-1] == level[1]
