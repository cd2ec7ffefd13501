title: "spacy_ccg"
description: "From open treebanks to the bundled weights. docs/training.md explains each step."

vars:
  # What `spacy project assets` downloads, or a folder of .tar.xz archives of the same data.
  archives: "assets"
  work: "work"
  gpu: -1
  small: "en_core_web_sm"
  large: "en_core_web_trf"
  # A pipeline with word vectors, or "null" to train without.
  vectors: "en_core_web_lg"
  # WordNet 3.0's database files, as Debian's package wordnet-base installs them.
  wordnet: "/usr/share/wordnet"
  transformer: "distilbert/distilroberta-base"
  transformer_steps: 1000
  # A sample, which suits a short run on a CPU. The whole corpus is work/corpus/parser/train.
  transformer_corpus: "work/rehearsal/train.spacy"
  # For a treebank of your own: its AUTO files, and any CoNLL-U trees of the same sentences.
  treebank: "work/pmb"
  trees: ""
  steps: 10000
  min_count: 2
  # For adapting the parser: a .conllu, .spacy or .txt file, and a name for the results.
  input: "domain.conllu"
  name: "domain"
  # docs/adaptation.md explains these. An empty string means none, or the bundled model.
  constraints: ""
  terms: ""
  min_confidence: 0
  disfluencies: "keep"
  base: ""
  test: ""
  ratio: 0.2
  seed: 0

directories: ["assets"]

# Adapting a parser needs only EWT. `spacy project assets --extra` downloads the rest.
assets:
  - dest: "assets/craft.tar.gz"
    url: "https://codeload.github.com/UCDenver-ccp/CRAFT/tar.gz/2abe82b8bb8089448b84937d5f61d8c218011322"
    extra: true
  - dest: "assets/masc.tar.gz"
    url: "https://codeload.github.com/oanc/PropBankNew/tar.gz/68b906170f3522f59bf4735fbc3384b2b09bb317"
    extra: true
  - dest: "assets/masc3.tar.gz"
    url: "https://codeload.github.com/oanc/masc/tar.gz/bd0d4ed769f42ef11a7493af7f3666d829139e5e"
    extra: true
  - dest: "assets/gum.tar.gz"
    url: "https://codeload.github.com/amir-zeldes/gum/tar.gz/72ce5ac14978a324c2fd18d49484e65292cbe316"
    extra: true
  - dest: "assets/ud/ewt.tar.gz"
    url: "https://codeload.github.com/UniversalDependencies/UD_English-EWT/tar.gz/15d613d8447b3478787d4c278730a1e48a945efb"
  - dest: "assets/ud/atis.tar.gz"
    url: "https://codeload.github.com/UniversalDependencies/UD_English-Atis/tar.gz/d1b43fe134cae17f65147e69accdf57c521d8af8"
    extra: true
  - dest: "assets/ud/childes.tar.gz"
    url: "https://codeload.github.com/UniversalDependencies/UD_English-CHILDES/tar.gz/1036d3e0348f4a3c867d2951ecc9228c0ca9095f"
    extra: true
  - dest: "assets/ud/eslspok.tar.gz"
    url: "https://codeload.github.com/UniversalDependencies/UD_English-ESLSpok/tar.gz/51b8a8e38db85e82cca9887d72f0de6e859b052f"
    extra: true
  - dest: "assets/text/wiki-split.tar.gz"
    url: "https://codeload.github.com/google-research-datasets/wiki-split/tar.gz/80f5bddf42d1a68201b7b107ee4b8d86d82e9fde"
    extra: true
  - dest: "assets/text/gap.tar.gz"
    url: "https://codeload.github.com/google-research-datasets/gap-coreference/tar.gz/83135f26025cdd705c04f77e940d0c9201116b80"
    extra: true
  - dest: "assets/text/onestop.tar.gz"
    url: "https://codeload.github.com/nishkalavallabhi/OneStopEnglishCorpus/tar.gz/37f8db3945cd2f3cc0caafe45674147b224349be"
    extra: true
  - dest: "assets/text/litbank.tar.gz"
    url: "https://codeload.github.com/dbamman/litbank/tar.gz/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8"
    extra: true
  - dest: "assets/text/disfl-qa.tar.gz"
    url: "https://codeload.github.com/google-research-datasets/Disfl-QA/tar.gz/1f0c16171c77b3d3408be92c485f11b8998a9189"
    extra: true
  - dest: "assets/text/gsm8k.tar.gz"
    url: "https://codeload.github.com/openai/grade-school-math/tar.gz/3101c7d5072418e28b9008a6636bde82a006892c"
    extra: true
  - dest: "assets/wikipedia.tar.gz"
    url: "https://codeload.github.com/jason-feng/wikiVisual/tar.gz/1c0fac92f29f17c1603bfffbe864e0dfdff66897"
    extra: true
  - dest: "assets/prose/beige-book.tar.gz"
    url: "https://codeload.github.com/oscarsuen/beige-book/tar.gz/9631d312a7f14a2259edc3eee45dc74acfe62fc0"
    extra: true
  # Never in the bundled weights' training data.
  - dest: "assets/paper.tar.gz"
    url: "https://codeload.github.com/masashi-y/ud2ccg/tar.gz/0ff3ce645dbe3e94a674c6236a226673a2ca3a75"
    extra: true
  - dest: "assets/genia.tar.gz"
    url: "https://codeload.github.com/allenai/genia-dependency-trees/tar.gz/a155b14b6e852f57cb1c8ef760d3f23a3ea60e6e"
    extra: true
  - dest: "assets/ud/pud.tar.gz"
    url: "https://codeload.github.com/UniversalDependencies/UD_English-PUD/tar.gz/f16eba4ae7f3d161870ed320676c5088b8fa476c"
    extra: true
  - dest: "assets/domains/lines.tar.gz"
    url: "https://codeload.github.com/UniversalDependencies/UD_English-LinES/tar.gz/30927439b9d383d21d0c86e647ba493cd89adf8c"
    extra: true
  - dest: "assets/domains/ctetex.tar.gz"
    url: "https://codeload.github.com/UniversalDependencies/UD_English-CTeTex/tar.gz/f27a4a1c58bbd6374fef2b9bf0dbf20014b5e781"
    extra: true
  - dest: "assets/text/ntrex.tar.gz"
    url: "https://codeload.github.com/MicrosoftTranslator/NTREX/tar.gz/8561f6a622db9edad1217683e5c83daefd8bb2bf"
    extra: true
  - dest: "assets/reference/depccg.tar.gz"
    url: "https://codeload.github.com/masashi-y/depccg/tar.gz/bff26a5c87e2c8bf3455d00e9ec8841a975a009f"
    extra: true
  - dest: "assets/reference/langpro.tar.gz"
    url: "https://codeload.github.com/kovvalsky/LangPro/tar.gz/1466ff2db282d6f0ecd4e2c58074b44b4087b251"
    extra: true
  - dest: "assets/pmb/ccg.tar.gz"
    url: "https://codeload.github.com/TaniaBladier/DRS_Parsing_with_SRL/tar.gz/73f0a5edc78ca96df652a863e66d3283e5b02af1"
    extra: true
  # Only the labeller of roles and senses learns from these two, from their training parts.
  - dest: "assets/pmb/drs.tar.gz"
    url: "https://codeload.github.com/RikVN/DRS_parsing/tar.gz/190838f9adea2af616eb76156d2e66c8565a6c6e"
    extra: true
  - dest: "assets/meaning/pmb5.tar.gz"
    url: "https://codeload.github.com/LastDance500/Parallel-Meaning-Bank-5/tar.gz/60ad482182276b96d34b9489c51d7d9d238dff16"
    extra: true
  # These two are for measuring inference only.
  - dest: "assets/meaning/sick.tar.gz"
    url: "https://codeload.github.com/kovvalsky/LangPro/tar.gz/1466ff2db282d6f0ecd4e2c58074b44b4087b251"
    extra: true
  - dest: "assets/meaning/help.tar.gz"
    url: "https://codeload.github.com/verypluming/HELP/tar.gz/3ee5c298d48549704629a3687ccd8a00168281b8"
    extra: true

workflows:
  all: [unpack, annotate, treebank, converter, distil, first-parser, parser, bundle, meaning, evaluate]
  own: [import, own-parser]
  adapt: [unpack, rehearsal, generate, fine-tune]
  geometry: [unpack, rehearsal, adapt-geometry]
  questions: [unpack, rehearsal, adapt-questions]
  biomedical: [unpack, rehearsal, adapt-biomedical]
  speech: [unpack, rehearsal, adapt-speech]

commands:
  - name: unpack
    help: "Unpack the archives"
    script:
      - "python -m spacy_ccg.workflow unpack ${vars.archives} ${vars.work}/data"
    deps: ["${vars.archives}"]
    outputs: ["${vars.work}/data"]

  - name: annotate
    help: "Dependency-parse the raw text and the treebanks. A stopped run resumes"
    script:
      - "python -m spacy_ccg.workflow annotate-texts ${vars.work}/data ${vars.work}/parsed ${vars.large}"
      - "python -m spacy_ccg.workflow annotate-treebanks ${vars.work}/data ${vars.work}/reparsed/sm ${vars.small}"
      - "python -m spacy_ccg.workflow annotate-treebanks ${vars.work}/data ${vars.work}/reparsed/trf ${vars.large} --limit 0"

  - name: treebank
    help: "Build the open CCGbank, and report its coverage"
    script:
      - "python -m spacy_ccg.workflow build-treebank ${vars.work}/data ${vars.work} ${vars.vectors}"
      - "python -m spacy_ccg.workflow print-report ${vars.work}/data ${vars.work}"
    deps: ["spacy_ccg/treebank", "spacy_ccg/lang", "${vars.work}/parsed"]
    outputs: ["${vars.work}/treebank", "${vars.work}/obeyed"]

  - name: stages
    help: "Print what each pass of the treebank builder does to the trees in vars.input"
    script:
      - "python -m spacy_ccg.workflow show-stages \"${vars.input}\""

  - name: converter
    help: "Train the converter"
    script:
      - "python -m spacy_ccg.workflow mix ${vars.work} converter"
      - "python -m spacy train configs/converter.cfg --output ${vars.work}/models/converter --paths.train ${vars.work}/corpus/converter/train --paths.dev ${vars.work}/corpus/converter/dev --gpu-id ${vars.gpu} --paths.word_vectors ${vars.vectors}"
    deps: ["${vars.work}/treebank", "configs/converter.cfg"]
    outputs: ["${vars.work}/models/converter"]

  - name: distil
    help: "Label the raw text with the converter"
    script:
      - "python -m spacy_ccg.workflow distil ${vars.work}/data ${vars.work} ${vars.work}/models/converter/model-last"
    deps: ["${vars.work}/models/converter"]
    outputs: ["${vars.work}/distilled"]

  - name: first-parser
    help: "Train the parser on the treebank as the rules labelled it"
    script:
      - "python -m spacy_ccg.workflow mix ${vars.work} rules"
      - "python -m spacy train configs/parser.cfg --output ${vars.work}/models/first --paths.train ${vars.work}/corpus/rules/train --paths.dev ${vars.work}/corpus/rules/dev --gpu-id ${vars.gpu} --paths.word_vectors ${vars.vectors}"
    deps: ["${vars.work}/treebank", "configs/parser.cfg"]
    outputs: ["${vars.work}/models/first"]

  - name: parser
    help: "Go on training it, with the raw text as the converter labelled it"
    script:
      - "python -m spacy_ccg.workflow mix ${vars.work} parser"
      - "python -m spacy train configs/parser.cfg --output ${vars.work}/models/parser --paths.train ${vars.work}/corpus/parser/train --paths.dev ${vars.work}/corpus/parser/dev --gpu-id ${vars.gpu} --paths.base ${vars.work}/models/first/model-last --system.seed 1 --training.max_steps 7000 --training.optimizer.learn_rate.initial_rate 0.002"
    deps: ["${vars.work}/models/first", "${vars.work}/distilled", "configs/parser.cfg"]
    outputs: ["${vars.work}/models/parser"]

  - name: bundle
    help: "Put the weights and the lemma rules into the package"
    script:
      - "python -m spacy_ccg.workflow bundle-component ${vars.work}/models/converter/model-last ccg_converter"
      - "python -m spacy_ccg.workflow bundle-component ${vars.work}/models/parser/model-last ccg_parser"
      - "python -m spacy_ccg.workflow bundle-lemmatizer ${vars.work}/corpus/parser/train"
      - "python -m spacy_ccg.workflow calibrate ${vars.work}/treebank/masc3.dev.spacy ccg_parser"
      - "python -m spacy_ccg.workflow calibrate ${vars.work}/treebank/masc3.dev.spacy ccg_converter --parser ${vars.small}"

  - name: meaning
    help: "Learn the PMB's roles and senses, put them into the package, and measure meaning"
    script:
      - "python -m spacy_ccg.workflow bundle-wordnet ${vars.wordnet}"
      - "python -m spacy_ccg.workflow train-labeller ${vars.work}/data ${vars.small}"
      - "python -m spacy_ccg.workflow meaning-accuracy ${vars.work}/data"
      - "python -m spacy_ccg.workflow inference-accuracy ${vars.work}/data"

  - name: evaluate
    help: "Measure the bundled weights, as docs/accuracy.md does"
    script:
      - "python -m spacy_ccg.workflow check-overlap ${vars.work}/data ${vars.work}/corpus"
      - "python -m spacy_ccg.workflow outside-accuracy ${vars.work}/data --output ${vars.work}/metrics/parser.json"
      - "python -m spacy_ccg.workflow outside-accuracy ${vars.work}/data --model ${vars.small} --output ${vars.work}/metrics/small.json"
      - "python -m spacy_ccg.workflow outside-accuracy ${vars.work}/data --model ${vars.large} --output ${vars.work}/metrics/large.json"
      - "python -m spacy_ccg.workflow converter-accuracy ${vars.work}/data ${vars.work} ${vars.small} ${vars.vectors} --output ${vars.work}/metrics/converter.json"
      - "python -m spacy_ccg.workflow measure-obedience ${vars.work}/data"
      - "python -m spacy_ccg.workflow confidence-accuracy ${vars.work}/treebank/masc3.test.spacy ccg_parser"
      - "python -m spacy_ccg.workflow own-accuracy ${vars.work} ewt gum craft --output ${vars.work}/metrics/own.json"
      - "python -m spacy_ccg.workflow score-relations ${vars.work}/data/ud/pud/en_pud-ud-test.conllu"
      - "python -m spacy_ccg.workflow dependency-accuracy ${vars.work}/data --other ${vars.small}"
      - "python -m spacy_ccg.workflow dependency-accuracy ${vars.work}/data --other ${vars.small} --reference ${vars.large} --news ${vars.work}/eval/news"

  - name: transformer
    help: "Train and measure a parser on a transformer"
    script:
      - "python -m spacy_ccg.workflow train-transformer configs/parser-transformer.cfg ${vars.work}/models/transformer --paths.train ${vars.transformer_corpus} --paths.dev ${vars.work}/corpus/rules/dev --paths.transformer ${vars.transformer} --training.max_steps ${vars.transformer_steps} --training.eval_frequency 250 --corpora.dev.limit 150"
      - "python -m spacy_ccg.workflow outside-accuracy ${vars.work}/data --model ${vars.work}/models/transformer/model-last"

  - name: export
    help: "Write the open CCGbank as AUTO and CoNLL-U files, with splits and credits"
    script:
      - "python -m spacy_ccg.workflow export ${vars.work}/treebank ${vars.work}/open-ccgbank"

  - name: pmb
    help: "Write the Parallel Meaning Bank's derivations as an AUTO treebank, to try the next steps on"
    script:
      - "python -m spacy_ccg.workflow export-pmb ${vars.work}/data ${vars.work}/pmb"

  - name: import
    help: "Make training data from your own treebank (vars.treebank, vars.trees)"
    script:
      - "python -m spacy_ccg.workflow import-treebank \"${vars.treebank}\" ${vars.work}/own --trees \"${vars.trees}\""

  - name: own-parser
    help: "Train a parser on it"
    script:
      - "python -m spacy train configs/parser.cfg --output ${vars.work}/models/own-parser --paths.train ${vars.work}/own/parser/train.spacy --paths.dev ${vars.work}/own/parser/dev.spacy --gpu-id ${vars.gpu} --paths.word_vectors ${vars.vectors} --training.max_steps ${vars.steps} --training.eval_frequency 200 --initialize.components.ccg_parser.min_count ${vars.min_count}"

  - name: own-converter
    help: "Train a converter on it"
    script:
      - "python -m spacy train configs/converter.cfg --output ${vars.work}/models/own-converter --paths.train ${vars.work}/own/converter/train.spacy --paths.dev ${vars.work}/own/converter/dev.spacy --gpu-id ${vars.gpu} --paths.word_vectors ${vars.vectors} --training.max_steps ${vars.steps} --training.eval_frequency 200 --initialize.components.ccg_converter.min_count ${vars.min_count}"

  - name: rehearsal
    help: "Prepare the general sentences that an adapted parser rehearses, and is tested on"
    script:
      - "python -m spacy_ccg.workflow make-rehearsal ${vars.work}/data ${vars.work}"
    outputs: ["${vars.work}/rehearsal"]

  - name: generate
    help: "Make a CCGbank from vars.input"
    script:
      - "python -m spacy_ccg.workflow generate \"${vars.input}\" ${vars.work}/${vars.name} --parser ${vars.small} --constraints \"${vars.constraints}\" --terms \"${vars.terms}\" --min-confidence ${vars.min_confidence} --${vars.disfluencies}-disfluencies"

  - name: fine-tune
    help: "Adapt the parser to it"
    script:
      - "python -m spacy_ccg.workflow adapt ${vars.work}/${vars.name}/corpus ${vars.work}/rehearsal ${vars.work}/${vars.name}/model --test \"${vars.test}\" --base \"${vars.base}\" --ratio ${vars.ratio} --seed ${vars.seed}"

  - name: adapt-geometry
    help: "Adapt to geometry problems"
    script:
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/paper/geometry/geo-train.conllu ${vars.work}/geometry"
      - "python -m spacy_ccg.workflow adapt ${vars.work}/geometry/corpus ${vars.work}/rehearsal ${vars.work}/geometry/model --test ${vars.work}/data/paper/geometry/geo-dev.auto --base \"${vars.base}\" --ratio ${vars.ratio} --seed ${vars.seed}"

  - name: adapt-questions
    help: "Adapt to questions"
    script:
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/paper/questionbank/questionbank_filtered.conll ${vars.work}/questions"
      - "python -m spacy_ccg.workflow adapt ${vars.work}/questions/corpus ${vars.work}/rehearsal ${vars.work}/questions/model --test ${vars.work}/data/paper/questionbank/questions/qus_train.staggedGold --base \"${vars.base}\" --ratio ${vars.ratio} --seed ${vars.seed}"

  - name: adapt-biomedical
    help: "Adapt to biomedical abstracts, with their terms as constraints"
    script:
      - "python -m spacy_ccg.workflow list-terms ${vars.work}/data/genia/dev.conllu ${vars.work}/data/genia/test.conllu ${vars.work}/data/genia/future_use.conllu ${vars.work}/biomedical/terms.txt"
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/genia/dev.conllu ${vars.work}/biomedical/dev --terms ${vars.work}/biomedical/terms.txt"
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/genia/test.conllu ${vars.work}/biomedical/test --terms ${vars.work}/biomedical/terms.txt"
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/genia/future_use.conllu ${vars.work}/biomedical/future_use --terms ${vars.work}/biomedical/terms.txt"
      - "python -m spacy_ccg.workflow adapt ${vars.work}/biomedical/dev/corpus ${vars.work}/biomedical/test/corpus ${vars.work}/biomedical/future_use/corpus ${vars.work}/rehearsal ${vars.work}/biomedical/model --test ${vars.work}/data/paper/biomedical/GENIA1000.staggedgold --base \"${vars.base}\" --ratio ${vars.ratio} --seed ${vars.seed}"

  - name: adapt-speech
    help: "Adapt to speech in lower case without punctuation"
    script:
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/ud/eslspok/en_eslspok-ud-train.conllu ${vars.work}/speech/eslspok --cut-disfluencies"
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/ud/atis/en_atis-ud-train.conllu ${vars.work}/speech/atis --cut-disfluencies"
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/ud/eslspok/en_eslspok-ud-test.conllu ${vars.work}/speech/eslspok-test --cut-disfluencies"
      - "python -m spacy_ccg.workflow generate ${vars.work}/data/ud/childes/en_childes-ud-dev.conllu ${vars.work}/speech/childes-test --cut-disfluencies"
      - "python -m spacy_ccg.workflow transcribe ${vars.work}/speech/eslspok/corpus ${vars.work}/speech/atis/corpus ${vars.work}/speech/train.spacy"
      - "python -m spacy_ccg.workflow transcribe ${vars.work}/speech/eslspok-test/corpus ${vars.work}/speech/childes-test/corpus ${vars.work}/speech/test.spacy"
      - "python -m spacy_ccg.workflow adapt ${vars.work}/speech/train.spacy ${vars.work}/rehearsal ${vars.work}/speech/model --test ${vars.work}/speech/test.spacy --base \"${vars.base}\" --ratio ${vars.ratio} --seed ${vars.seed}"
