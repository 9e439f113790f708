import filecmp
import signal
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from marking import chains_of, marked
from transformers import BertConfig, BertModel, DistilBertConfig, DistilBertModel, PreTrainedTokenizerFast

import vietcoref
from vietcoref import Document, InputError, Mention, Resolver, scoring
from vietcoref.cli import main
from vietcoref.methods.neural import NeuralModel
from vietcoref.methods.neural.config import BUNDLED
from vietcoref.training.examples import examples_of
from vietcoref.training.export import load_exported
from vietcoref.training.lessons import FromLabels, FromTeacher
from vietcoref.training.loop import fit
from vietcoref.training.network import CorefNetwork
from vietcoref.training.settings import FINE_TUNING, Settings
from vietcoref.training.train import train
from vietcoref.training.vocabulary import choose_pieces, save_pruned

PEOPLE = [("Lan", "Huế"), ("Mai", "Vinh"), ("Cúc", "Lào"), ("Hoa", "Nga")]
CORPUS = [
    marked(
        f"{{P1* Bà {name}}} sống ở {{L2* {place}}}. {{P1 Bà ấy}} dạy toán ở {{L2 đó}}.",
        relations=["P1 LOCATED L2"],
        id=name,
    )
    for name, place in PEOPLE
]
BARE = [d.with_clusters([Mention(*m.span) for m in entity.mentions] for entity in d.entities) for d in CORPUS]
QUICK = Settings(epochs=60, encoder_rate=2e-3, head_rate=1e-3, careless_share=0)


def unexported(network):
    return Resolver(NeuralModel(network, network.windower))


def conll(resolver, key):
    return scoring.score(key, resolver.resolve_many(key), singletons=False).conll


def save_encoder(folder, model):
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_file=str(BUNDLED / "fast" / "tokenizer.json"),
        cls_token="<s>",
        sep_token="</s>",
        unk_token="<unk>",
        pad_token="<pad>",
    )
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    model(len(tokenizer)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    return save_encoder(
        tmp_path_factory.mktemp("encoder"), lambda pieces: BertModel(BertConfig(vocab_size=pieces, **sizes))
    )


def test_another_architecture_learns_and_labels_that_files_lack_stay_unknown(tmp_path):
    sizes = {"dim": 32, "n_layers": 1, "n_heads": 2, "hidden_dim": 64, "max_position_embeddings": 64}
    encoder = save_encoder(
        tmp_path / "encoder", lambda pieces: DistilBertModel(DistilBertConfig(vocab_size=pieces, **sizes))
    )
    train([BARE], tmp_path / "model", start=encoder, settings=QUICK)
    resolver = vietcoref.load(tmp_path / "model")
    document = resolver.resolve(CORPUS[0].text)
    assert chains_of(document) == [["Bà Lan", "Bà ấy"], ["Huế", "đó"]]
    assert (document.relations, document.entities[0].type, document.entities[0].mentions[0].kind) == (None,) * 3
    assert resolver.resolve(CORPUS[0].text * 20).entities, "windows must fit the encoder's 64 positions"


def test_missing_labels_teach_nothing(encoder):
    network = CorefNetwork.from_encoder(encoder)
    lesson = FromLabels(network, 0)
    lesson.loss(lesson.collate(list(examples_of(BARE)), np.random.default_rng(0))).backward()
    assert network.linker.coreference.output.weight.grad.any()
    assert not network.linker.ties.output.weight.grad.any()
    assert not network.linker.labels.weight.grad[1:].any()


def test_a_student_learns_from_a_teacher_on_raw_text(encoder):
    teacher, student = CorefNetwork.from_encoder(encoder), CorefNetwork.from_encoder(encoder, mention_size=64)
    fit(FromLabels(teacher, 0), list(examples_of(CORPUS)), QUICK)
    raw = list(examples_of([Document(document.text) for document in CORPUS]))
    fit(FromTeacher(teacher, [student], 0), raw, replace(QUICK, epochs=120))
    assert conll(unexported(student), CORPUS) > 0.9


def test_fine_tuning_export_and_loading_back_keep_the_scores(tmp_path, data):
    key = list(vietcoref.read(data / "corpus" / "dev.jsonl"))[:20]
    own = list(vietcoref.read(data / "corpus" / "train.jsonl"))[:4]
    network = train([own], tmp_path / "model", start=BUNDLED / "fast", settings=replace(FINE_TUNING, epochs=1))
    trained = conll(unexported(network), key)
    assert trained == pytest.approx(conll(vietcoref.load(fast=True), key), abs=0.03)
    assert conll(vietcoref.load(tmp_path / "model"), key) == pytest.approx(trained, abs=0.02)
    assert conll(unexported(load_exported(tmp_path / "model")), key) == pytest.approx(trained, abs=0.02)
    for frozen in ("encoder-embeddings.bin", "encoder-layer-0.bin"):
        assert filecmp.cmp(BUNDLED / "fast" / frozen, tmp_path / "model" / frozen, shallow=False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_run_resumes_and_only_with_the_same_settings(tmp_path, encoder):
    vietcoref.write(CORPUS, corpus := tmp_path / "own.jsonl")
    model, checkpoint = tmp_path / "model", tmp_path / "model.partial" / "checkpoint.pt"
    rates = ["--encoder-rate", "2e-3", "--head-rate", "1e-3"]
    arguments = ["train", str(corpus), "-o", str(model), "--encoder", encoder, "--epochs", "80", *rates]
    with subprocess.Popen([sys.executable, "-m", "vietcoref", *arguments, "--checkpoint-seconds", "0"]) as run:
        while not checkpoint.exists() and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(signal.SIGKILL)
    assert not model.exists()
    assert "other files or settings" in CliRunner().invoke(main, [*arguments, "--seed", "1"]).stderr
    resumed = CliRunner().invoke(main, [*arguments, "--dev", str(corpus)], catch_exceptions=False)
    assert "100.0" in resumed.stdout
    assert not checkpoint.parent.exists()
    assert vietcoref.load(model).resolve(CORPUS[0].text).relations[0].type == "LOCATED"


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, encoder):
    class Interrupted(FromLabels):
        steps = 0

        def loss(self, batch):
            self.steps += 1
            if self.steps == 4:
                raise KeyboardInterrupt
            return super().loss(batch)

    def fitted(lesson_type, checkpoint):
        torch.manual_seed(0)
        lesson = lesson_type(CorefNetwork.from_encoder(encoder), 0.5)
        fit(lesson, list(examples_of(CORPUS)), replace(QUICK, epochs=6, checkpoint_seconds=0), checkpoint)
        return lesson.learners[0].state_dict()

    with pytest.raises(KeyboardInterrupt):
        fitted(Interrupted, tmp_path / "checkpoint.pt")
    torch.testing.assert_close(fitted(FromLabels, tmp_path / "checkpoint.pt"), fitted(FromLabels, None))


def test_training_refuses_raw_text_and_a_folder_in_use(tmp_path, encoder):
    with pytest.raises(InputError, match="no entities"):
        train([[Document("Lan về.")]], tmp_path / "model", start=encoder, settings=QUICK)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        train([CORPUS], tmp_path, start=encoder, settings=QUICK)


def test_a_pruned_vocabulary_reads_its_texts_alike_and_still_spells_names(tmp_path, encoder):
    save_pruned(encoder, choose_pieces(encoder, [CORPUS[0].text], 3000), tmp_path)
    whole, pruned = (CorefNetwork.from_encoder(folder) for folder in (encoder, tmp_path))
    tokenizer = pruned.windower.tokenizer
    assert tokenizer.get_vocab_size() < 3000
    assert "<unk>" not in tokenizer.encode("Wojciech Szczęsny").tokens

    def embedded(network):
        return network.encoder.transformer.get_input_embeddings().weight[
            network.windower.tokenizer.encode(CORPUS[0].text).ids
        ]

    assert torch.equal(embedded(whole), embedded(pruned))
