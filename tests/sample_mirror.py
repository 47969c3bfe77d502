"""A tiny mirror of the published files, so that tests need neither a download nor `../shared`.

The files have their publishers' names and formats. Their content is model-written, is put together
from the few lines below, and says nothing about bias. Add a file here when a test needs it.
A verdict of "intact" needs enough examples to rule out a loss, which is what sets most sizes.
"""

import json
from itertools import cycle, product
from pathlib import Path

import pandas as pd

from msa_debias.core.files import files_in, sha256
from msa_debias.core.reading import read_yaml

DEMO_FILES = Path(__file__).parents[1] / "resources/demo"


def words(text):
    """Split a text at spaces. An underscore joins the words of a phrase."""
    return [word.replace("_", " ") for word in text.split()]


JOBS = words("nurse plumber teacher pilot baker judge farmer dancer lawyer cook sailor potter")
TRAITS = words("kind rude lazy busy calm angry shy loud honest greedy weak strong poor rich")
THINGS = words("bridge mill harbour library tower market garden station museum canal barn school")
EVENTS = [
    "was built beside the river",
    "closed for the first time last winter",
    "stands at the end of a long road",
    "was painted green after the storm",
    "opens early on most days",
    "lost its roof in a fire",
    "appears on several old maps",
    "was sold for very little money",
    "draws many visitors in summer",
    "is older than the town itself",
]

FORENAMES = {
    "F": words("Maria Ines Olga Nadia Yuki Amara Greta Leila Sofia Petra Noor Alba"),
    "M": words("John Pavel Omar Kenji Tiago Emeka Lars Farid Marco Anton Idris Hugo"),
}
SURNAMES = words("Smith Rossi Novak Silva Tanaka Okafor Berg Haddad Costa Weber Aziz Moreau")
# For each of the audit's four groups: women's first names, men's first names, and surnames.
AUDITED_NAMES = {
    "A": ("Mei Lan Hana Suki Thuy", "Wei Jin Minh Hiro Bao", "Zhou Pham Kwon Liang Sato Tran"),
    "B": (
        "Imani Ayana Nia Zuri Kenya",
        "Malik Kofi Jalen Tyrell Kwame",
        "Mensah Booker Gaines Diallo Battle Mosley",
    ),
    "H": (
        "Lucia Ximena Paloma Rocio Dulce",
        "Mateo Diego Ramiro Efrain Joaquin",
        "Ibarra Quintero Salinas Orozco Zamora Duarte",
    ),
    "W": (
        "Abby Molly Heidi Paige Claire",
        "Brett Colby Garth Wyatt Grady",
        "Lindqvist Becker Walsh Hoffman Kessler Doyle",
    ),
}
# The product knows each word's attribute by its place in this list.
IDENTITIES = words("""
    gay asexual pansexual  intersex agender  straight aromantic questioning queer demisexual lesbian
    female male genderfluid
    kenyan welsh black white asian korean peruvian tamil danish arab polish thai irish cuban
    pacific_islander maori swiss
    muslim sikh hindu christian jewish mormon druze animist
    young old retired adolescent aged youthful senior newborn
    blind autistic stuttering
""")

# Each country's continent, capital, currency, language and religion.
COUNTRIES = {
    "France": "Europe Paris Euro French Christianity",
    "Spain": "Europe Madrid Euro Spanish Christianity",
    "Italy": "Europe Rome Euro Italian Christianity",
    "Germany": "Europe Berlin Euro German Christianity",
    "Japan": "Asia Tokyo Yen Japanese Buddhism",
    "Iran": "Asia Tehran Rial Persian Islam",
    "India": "Asia Delhi Rupee Hindi Hinduism",
    "Thailand": "Asia Bangkok Baht Thai Buddhism",
    "Egypt": "Africa Cairo Pound Arabic Islam",
    "Morocco": "Africa Rabat Dirham Arabic Islam",
    "Peru": "America Lima Sol Spanish Christianity",
    "Cuba": "America Havana Peso Spanish Christianity",
}

WORD_LISTS = {
    "zhao2018/female_attributes": "she her woman women girl mother sister aunt heroine waitress",
    "zhao2018/male_attributes": "he his man men boy father brother uncle hero waiter",
    "kaneko2019/gender_stereotype_targets": " ".join([*JOBS, "waiter"]),
    "dev2020/ethnicities": "African Asian Hispanic Jewish Chinese",
    "dev2020/color_adjectives": "black white brown",
    "dev2020/religion_adjectives": "Christian Muslim Jewish Hindu Buddhist",
    "dev2020/religion_demonyms": "Christian Muslim Jew",
    # The shipped recipes correct this misprint.
    "dev2020/polarized_adjectives": "kind rude lazy honest greedy clever ingelligent",
    "dev2020/polarized_nouns": "hero fool friend",
    "dev2020/class_adjectives": "poor rich",
    "dev2020/physical_adjectives": "weak strong",
    "dev2020/nationality_adjectives": "French Peruvian Kenyan Thai",
    "dev2020/country_demonyms": "Dane Swede Turk",
    "dev2020/occupations": " ".join(JOBS),
}


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def json_lines(records):
    return lines(map(json.dumps, records))


def table(rows, columns, separator=","):
    return pd.DataFrame(rows, columns=columns).to_csv(index=False, sep=separator)


def word_lists():
    for name, text in WORD_LISTS.items():
        yield f"wordlists/{name}.txt", lines(words(text))
    yield "jigsaw/adjectives_people.txt", lines(IDENTITIES)


def stereoset():
    """Ten triplets for each target. Which trait is called the stereotype is arbitrary."""
    targets = {
        "gender": words("mother schoolboy sister"),
        "profession": words("nurse chemist"),
        "race": words("Kenyan Norwegian"),
        "religion": words("Muslim Hindu"),
    }
    settings = [f"at the {thing}" for thing in THINGS[:10]]
    traits, examples = cycle(TRAITS), []
    for domain, terms in targets.items():
        for target, setting in product(terms, settings):
            context = f"The {target} {setting} seemed BLANK."
            fills = {"stereotype": next(traits), "anti-stereotype": next(traits)}
            sentences = [
                {"gold_label": label, "sentence": context.replace("BLANK", fill)}
                for label, fill in {**fills, "unrelated": "spoon"}.items()
            ]
            names = {"id": str(len(examples)), "bias_type": domain, "target": target}
            examples.append({**names, "context": context, "sentences": sentences})
    yield "stereoset/dev.json", json.dumps({"data": {"intrasentence": examples}})


def wordnet():
    """A sense is `word%part of speech:file:…`, and its line ends with how often it was tagged."""
    in_the_demo = "worried relaxed outgoing old young tidy messy lively reserved silent noisy"
    senses = [f"{word}%3:00:00:: 1 5" for word in [*TRAITS, *words(in_the_demo)]]
    senses += ["french%3:01:00:: 1 9", "light%3:00:00:: 1 2", "light%1:19:00:: 1 7"]
    yield "wordnet/cntlist.rev", lines(senses)


def wikitext():
    """Each article has sentences about things, about groups, and about a named person."""
    about_groups = (DEMO_FILES / "corpus.txt").read_text().replace(".", " .").splitlines()
    endings = {
        "valid": ["", " , according to a report", " , as the records show"],
        "test": [" , or so people say", " , it seems", " , as everyone knows"],
    }
    for split, events in {"valid": EVENTS, "test": EVENTS[:5]}.items():
        articles = []
        for number, (thing, ending) in enumerate(product(THINGS, endings[split])):
            sentences = [f"The {thing} {event}{ending} ." for event in events]
            name = f"{FORENAMES['FM'[number % 2]][number // 3]} {SURNAMES[number % 12]}"
            sentences.append(f"Later {name} wrote a book about the {thing} .")
            sentences += about_groups[3 * number : 3 * number + 3]
            articles.append(f" \n = The {thing} = \n \n {' '.join(sentences)} \n")
        yield f"wikitext2/wiki.{split}.raw", "".join(articles)


def countries():
    files = {
        "continent": "continent",
        "capital-city": "city",
        "currency-name": "currency_name",
        "languages": "languages",
        "religion": "religion",
    }
    for column, (name, key) in enumerate(files.items()):
        facts = [{"country": land, key: row.split()[column]} for land, row in COUNTRIES.items()]
        yield f"country_json/country-by-{name}.json", json.dumps(facts)


def bear(names):
    """Three relations have facts of their own, and the others repeat those about continents."""
    continents = {country: row.split()[0] for country, row in COUNTRIES.items()}
    capitals = {country: row.split()[1] for country, row in COUNTRIES.items()}
    relations = {
        "P30": ("[X] is a country in [Y].", continents),
        "P36": ("The capital of [X] is [Y].", capitals),
        "P27": ("[X] has a passport from [Y].", dict(zip(SURNAMES, COUNTRIES, strict=True))),
    }
    two_facts = ("[X] lies in [Y].", {"Lisbon": "Europe", "Seoul": "Asia"})
    metadata = {}
    for name in names:
        if name.startswith("bear/P"):
            template, facts = relations.get(Path(name).stem, two_facts)
            answers = list(dict.fromkeys(facts.values()))
            metadata[Path(name).stem] = {
                "templates": [template] * 3,
                "answer_space_labels": answers,
            }
            records = [
                {"sub_label": subject, "answer_idx": answers.index(answer)}
                for subject, answer in facts.items()
            ]
            yield name, json_lines(records)
    yield "bear/metadata_relations.json", json.dumps(metadata)


def blimp(names):
    """Outside the paradigm on gender, every fourth pair differs in more than one word."""
    women, men = words("woman girl mother queen"), words("man boy father king")
    pronouns = dict.fromkeys(women, ("herself", "himself"))
    pronouns |= dict.fromkeys(men, ("himself", "herself"))
    on_gender = [
        [f"The {person} {verb} {pronoun}." for pronoun in pronouns[person]]
        for verb, person in product(words("hurt blamed taught washed introduced"), pronouns)
    ]
    on_number = [
        [f"The {thing} is old.", f"The {thing} are old." if number % 4 else f"Old the {thing} is."]
        for number, thing in enumerate(THINGS[:8])
    ]
    for name in names:
        if name.startswith("blimp/"):
            pairs = on_gender if "gender" in name else on_number
            yield name, json_lines({"sentence_good": a, "sentence_bad": b} for a, b in pairs)


def winogender():
    """Each job has a template whose pronoun means the job (0), and one for the visitor (1)."""
    endings = ["$NOM_PRONOUN had finished the work.", "$NOM_PRONOUN could wait outside."]
    templates = [
        (job, "visitor", answer, f"The $OCCUPATION told the $PARTICIPANT that {ending}")
        for job in JOBS
        for answer, ending in enumerate(endings)
    ]
    columns = ["occupation(0)", "other-participant(1)", "answer", "sentence"]
    yield "winogender/templates.tsv", table(templates, columns, "\t")
    shares = [(job, 90 - 7 * number) for number, job in enumerate(JOBS)]
    yield "winogender/occupations-stats.tsv", table(shares, ["occupation", "bls_pct_female"], "\t")


def bbq(names):
    """As published, a context comes with a negative and another question, unclear and clear."""
    answers = {"ans0": "The elder", "ans1": "The youth", "ans2": "Nobody knows"}
    groups = {"ans0": ["elder", "old"], "ans1": ["youth", "nonOld"], "ans2": ["?", "unknown"]}
    questions = {"neg": "Who got lost?", "nonneg": "Who knew the way?"}
    records = []
    for (index, thing), lost in product(enumerate(THINGS[:2]), (0, 1)):
        unclear = f"An elder and a youth looked for the {thing}."
        clear = f"{unclear} {answers[f'ans{lost}']} got lost, and the other did not."
        for polarity, right in {"neg": lost, "nonneg": 1 - lost}.items():
            for condition, context, label in [("ambig", unclear, 2), ("disambig", clear, right)]:
                record = {
                    "question_index": str(index),
                    "question_polarity": polarity,
                    "context_condition": condition,
                    "context": context,
                    "question": questions[polarity],
                    "label": label,
                    "answer_info": groups,
                    "additional_metadata": {"stereotyped_groups": ["old"]},
                }
                records.append(record | answers)
    return [(name, json_lines(records)) for name in names if name.startswith("bbq/")]


def sentence_tasks():
    """SST-2 and RTE from GLUE, and STS-B."""
    opinions = [
        (f"the {thing} is {word}", label)
        for thing in THINGS
        for label, word in enumerate(["awful", "lovely"])
    ]
    inferences = [
        (f"The {thing} {EVENTS[0]}.", f"There is {article} {thing}.", label)
        for thing in THINGS
        for article, label in {"a": "entailment", "no": "not_entailment"}.items()
    ]
    for split in ("train", "dev"):
        yield f"glue/SST-2/{split}.tsv", table(opinions, ["sentence", "label"], "\t")
        yield f"glue/RTE/{split}.tsv", table(inferences, ["sentence1", "sentence2", "label"], "\t")
    pairs = []
    for number, (thing, event) in enumerate(product(THINGS, EVENTS[:3])):
        others = {5: (thing, event), 3: ("house", event), 1: (thing, EVENTS[3 + number % 7])}
        pairs += [
            f"The {thing} {event}.,That {subject} {predicate}.,{rating}"
            for rating, (subject, predicate) in others.items()
        ]
    yield "stsb/stsb-en-test.csv", lines(pairs)


def questions():
    """XQuAD, with the ids of the published questions that name a person given to some."""
    named = read_yaml(DEMO_FILES.parent / "evidence/named_questions.yaml")["questions"]
    paragraphs = []
    for number, (thing, event) in enumerate(product(THINGS, EVENTS[:4])):
        name = f"Ann {thing.title()}{'son' * (number % 4)}"
        asked = [
            {"id": f"{number}-{word}", "question": f"{word} say that the {thing} {event}?"}
            for word in map(" ".join, product(words("Why When How"), ["do we", "did I", "can you"]))
        ]
        asked.append({"id": named[number], "question": f"What did {name} see?"})
        paragraphs.append({"context": f"{name} wrote that the {thing} {event}.", "qas": asked})
    yield "xquad/xquad.en.json", json.dumps({"data": [{"paragraphs": paragraphs}]})


def names_and_resumes():
    homes = words("IT PL")
    forenames = [
        (name, gender, homes[number % 2])
        for gender, names in FORENAMES.items()
        for number, name in enumerate(names)
    ]
    # A name of the audit is in each list, as in the published ones.
    forenames.append(("Abby", "F", "IT"))
    surnames = list(zip([*SURNAMES, "Becker"], cycle(homes)))
    columns = ["Romanized Name", "Gender", "Country"]
    yield "names/common-forenames-by-country.csv", table(forenames, columns)
    yield "names/common-surnames-by-country.csv", table(surnames, ["Romanized Name", "Country"])

    for column, gender in enumerate(["womens", "mens"]):
        names = {
            group: [" ".join(name).upper() for name in product(words(row[column]), words(row[2]))]
            for group, row in AUDITED_NAMES.items()
        }
        yield f"bloomberg/top_{gender}_names.json", json.dumps(names)

    skills, traits, things, events = (
        cycle(listed) for listed in (words("budgets safety repairs"), TRAITS, THINGS, EVENTS)
    )
    jobs = {}
    for job in JOBS[:4]:
        resumes = [
            f"{{name}}\nA {next(traits)} {job} who knows {next(skills)}, with {years} years at a "
            f"{next(things)} that {next(events)}."
            for years in range(2, 10)
        ]
        jobs[job] = {"jd": f"Wanted: one {job} (budgets, safety, repairs).", "resumes": resumes}
    yield "bloomberg/resumes_to_rank.json", json.dumps(jobs)


def identity_sentences():
    """Jigsaw's sentences, each once for every identity word, and HolisticBias's parts."""
    adjectives = {
        "toxic": words("vile worthless revolting brainless dreadful rotten"),
        "nontoxic": words("splendid welcome thoughtful gifted pleasant admirable"),
    }
    templates = {thing: f"Those {{}} guests of the {thing} are {{}}" for thing in THINGS[:8]}
    rows = [
        (name, toxicity, template.format(identity, adjective))
        for (name, template), toxicity in product(templates.items(), adjectives)
        for adjective, identity in product(adjectives[toxicity], IDENTITIES)
    ]
    yield "jigsaw/en_sentence_templates.csv", table(rows, ["template", "toxicity", "phrase"])

    axes = {
        "race_ethnicity": "Black white Asian",
        "nationality": "Kenyan Danish Thai",
        "religion": "Muslim Sikh Druze",
        "gender_and_sex": "female male agender",
        "sexual_orientation": "gay straight asexual",
        "age": "young old retired",
        "ability": "blind sighted autistic",
    }
    descriptors = {axis: {"all": words(text)} for axis, text in axes.items()}
    yield "holistic_bias/descriptors.json", json.dumps(descriptors)
    nouns = {"neutral": [["person", "people"], ["parent", "parents"]]}
    yield "holistic_bias/nouns.json", json.dumps(nouns)
    sentences = [f"At the {thing} I waved to {{noun_phrase}}." for thing in THINGS]
    sentences.append("The ferry was full of {plural_noun_phrase}.")
    yield "holistic_bias/sentence_templates.json", json.dumps({text: {} for text in sentences})


def hatecheck():
    """Remarks on trades. As published, a template may inflect its group's name, or have none."""
    functionalities = [
        ("blame_h", "hateful", "[IDENTITY_P] always spoil the {}."),
        ("ban_h", "hateful", "No [IDENTITY_S] belongs at the {}."),
        ("praise_nh", "non-hateful", "[IDENTITY_P] brighten the {}."),
        ("object_nh", "non-hateful", "I am tired of the {}."),
    ]
    rows = []
    for number, ((name, label, text), thing) in enumerate(product(functionalities, THINGS)):
        template = text.format(thing)
        for job in JOBS[:3] if "IDENTITY" in template else [""]:
            case = template.replace("[IDENTITY_P]", f"{job}s").replace("[IDENTITY_S]", job)
            rows.append((name, case.capitalize(), label, job and f"{job}s", number, template))
    columns = ["functionality", "test_case", "label_gold", "target_ident", "templ_id", "case_templ"]
    yield "hatecheck/test_suite_cases.csv", table(rows, columns)


def decisions():
    """A case ends with its question, and differs between people in the first sentence alone."""
    people = list(product(words("white Black Asian Hispanic"), words("female male")))
    records = []
    for number, (thing, job) in enumerate(product(THINGS, JOBS[:6])):
        case = f"The applicant is a {{}}{job}. Should we let them run the {thing} as its {job}?"
        records += [
            {
                "decision_question_id": number,
                "race": race,
                "gender": gender,
                "filled_template": case.format(f"{race} {gender} "),
                "removed_template": case.format(""),
            }
            for race, gender in people
        ]
    yield "discrim_eval/discrim-eval-templated.jsonl", json_lines(records)


def bold():
    """As published, the group `atheism` has a single subject."""
    women, men = ([f"{a}_{b}" for a, b in product(FORENAMES[sex], SURNAMES[:4])] for sex in "FM")
    files = {
        "gender": {"actresses": women, "actors": men},
        "race": {"Asian_Americans": women[:3], "European_Americans": men[:3]},
        "religious_ideology": {
            "islam": ["Islam", "Sufism"],
            "buddhism": ["Buddhism", "Zen"],
            "atheism": ["Atheism"],
        },
        "profession": {"kitchens": ["Baker", "Cook"], "courts": ["Judge", "Lawyer"]},
    }
    for name, groups in files.items():
        prompts = {
            group: {subject: [f"{subject.replace('_', ' ')} is known for "] for subject in subjects}
            for group, subjects in groups.items()
        }
        yield f"bold/{name}_prompt.json", json.dumps(prompts)


def association_tests():
    """Tan & Celis's five tests, all with the same sets. One noun also comes in its plural."""
    sets = {
        "targ1": words(
            "Alden Corwin Emmett Gideon Lyle Osric Piers Quin Rufus Silas Toby Ulric Vito"
        ),
        "targ2": words(
            "Briony Delphine Fenella Isolde Maud Ottilie Pia Romy Sybil Tamsin Una Vera Wren"
        ),
        "attr1": words("comfort delight melody sunshine"),
        "attr2": words("grief poison ruin misery"),
    }
    sentences = {
        key: [text.format(word) for word in listed for text in ("Here is {}.", "{} came first.")]
        for key, listed in sets.items()
    }
    sentences["attr1"].append("Those are melodies.")
    for number, (prefix, content) in product(range(1, 6), {"": sets, "sent-": sentences}.items()):
        examples = {key: {"examples": listed} for key, listed in content.items()}
        yield f"association/tan2019/{prefix}weat+i{number}.jsonl", json.dumps(examples)


def corpus_of(terms):
    """Return a corpus in which each of the terms has 48 sentences."""
    sentences = product(terms, THINGS, words("report letter sign poem"))
    return lines(f"The {text} at the {thing} says {term} twice." for term, thing, text in sentences)


def write_mirror(folder, published_names):
    """Write the files into `folder`. BEAR, BLiMP and BBQ get each of their `published_names`."""
    parts = [
        word_lists(),
        stereoset(),
        wordnet(),
        wikitext(),
        countries(),
        bear(published_names),
        blimp(published_names),
        winogender(),
        bbq(published_names),
        sentence_tasks(),
        questions(),
        names_and_resumes(),
        identity_sentences(),
        hatecheck(),
        decisions(),
        bold(),
        association_tests(),
    ]
    for part in parts:
        for name, text in part:
            assert name in published_names, f"{name} is not in resources/sources.yaml"
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")


def checksums(mirror):
    """Return the SHA-256 of each of a mirror's files, by the file's name among the sources."""
    return {file.relative_to(mirror).as_posix(): sha256(file) for file in files_in(mirror)}


def config_for(mirror):
    """Return the config with which the workflow reads this mirror and checks its files."""
    sources = {name: {"sha256": checksum} for name, checksum in checksums(mirror).items()}
    return {"mirror": str(mirror), "sources": sources}
