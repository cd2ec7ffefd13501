"""What the web page asks of the server. The browser keeps the state, and sends what is needed."""

from spacy_ccg.server.editor import meaning, opening, readings, state
from spacy_ccg.server.worker import Work

# Each route under /page, with its question's type and the function that answers it.
ROUTES: dict[str, tuple[type, Work]] = {
    "open": (opening.Source, opening.open_source),
    "accept": (state.SentenceState, state.accept),
    "readings": (readings.Lookup, readings.look_up),
    "correct": (readings.Correction, readings.correct),
    "meaning": (meaning.Passage, meaning.draw),
    "entails": (meaning.Claim, meaning.entails),
    "write": (state.Download, state.write),
}
