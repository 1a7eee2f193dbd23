import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants
from transformers import AutoModel, BertConfig, BertTokenizer

from scambait.edge.errors import ModelError
from scambait.edge.hub import load_pretrained

NAME = "example/tiny"
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "pay", "the", "fee"]


class Mirror(BaseHTTPRequestHandler):
    """Serves one model's files, and no listing of them."""

    def do_HEAD(self):
        self.server.requests.append(self.path)
        path = self.server.folder / self.path.rpartition("/")[2]
        found = self.path.startswith(f"/{NAME}/resolve/") and path.is_file()
        body = path.read_bytes() if found else b""
        self.send_response(200 if found else 404)
        if not found:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.folder, server.requests = tmp_path / "model", []
        shape = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
        model = AutoModel.from_config(BertConfig(vocab_size=len(WORDS), **shape))
        model.save_pretrained(server.folder)
        BertTokenizer(vocab={w: n for n, w in enumerate(WORDS)}).save_pretrained(server.folder)
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr("transformers.utils.hub._hf_api", None)  # it remembers the endpoint
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def tokens(name):
    return load_pretrained(AutoModel, name)[1].tokenize("pay the fee")


def test_a_model_is_downloaded_once_and_the_hub_is_not_asked_again(mirror):
    assert tokens(NAME) == ["pay", "the", "fee"]
    assert any(path.endswith("model.safetensors") for path in mirror.requests)
    mirror.requests.clear()
    assert tokens(NAME) == ["pay", "the", "fee"]
    assert mirror.requests == []


def test_a_cache_with_the_weights_alone_gets_its_tokenizer(mirror):
    AutoModel.from_pretrained(NAME)
    assert tokens(NAME) == ["pay", "the", "fee"]


def test_a_folder_needs_no_hub(mirror):
    assert tokens(str(mirror.folder)) == ["pay", "the", "fee"]
    assert mirror.requests == []


def test_a_model_without_safetensors_is_refused(mirror):
    (mirror.folder / "model.safetensors").rename(mirror.folder / "pytorch_model.bin")
    with pytest.raises(ModelError, match=r"cannot load the model example/tiny: .*safetensors"):
        tokens(NAME)
