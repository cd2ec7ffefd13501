"""`python -m spacy_ccg` is `spacy-ccg`."""

from spacy_ccg.cli import main

if __name__ == "__main__":
    main()
