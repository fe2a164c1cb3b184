"""Sentence vectors from a small ONNX model, which is loaded, and if need be downloaded, on a thread."""

import asyncio
import hashlib
import os
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from particles_mcp.domain.core.settings import Embedding, model_name

if TYPE_CHECKING:
    from particles_mcp.models.onnx import Model, Vector

_RETRY_AFTER_SECONDS = 300
_PROBE_SECONDS = 5
_PINNED = {Embedding().model: "751bff37182d3f1213fa05d7196b954e230abad9"}
"""Its vectors are stored under the model's name alone, so another revision here would need a new name."""
_NO_RUNTIME = (
    "onnxruntime is not installed. It has wheels for Python 3.11 to 3.14 (3.13 on an Intel Mac), and none "
    "for musl. To search by meaning too, install Particles with such a Python"
)


class OnnxEmbedder:
    """Callers wait for a download during its first `patience` seconds. With None there is no download.

    Once it is loaded, `model` ends in a hash of its files, unless its revision is pinned.
    Each of the `threads` costs about 30 MB once it has embedded a long text.
    """

    def __init__(
        self,
        settings: Embedding,
        patience: float | None,
        on_download: Callable[[str], None] | None = None,
        threads: int = 1,
    ) -> None:
        self.model = model_name(settings)
        self._settings = settings
        self._patience = patience
        self._on_download = on_download
        self._threads = ThreadPoolExecutor(threads, "embedder")
        self._thread_count = threads
        self._loading: Future[Model] | None = None
        self._started = 0.0
        self._downloading = False

    async def unavailable(self, *, may_wait: bool = True) -> str | None:
        """Load the model if need be, and return why it cannot be used now, or None if it can.

        Only a caller that `may_wait` waits for a download.
        """
        if not self._settings.enabled:
            return "embedding.enabled is false"
        loading = self._load_once()
        while not loading.done():
            if self._downloading and (
                not may_wait or time.monotonic() - self._started > (self._patience or 0)
            ):
                return f"the model {self._settings.model} is still downloading"
            await asyncio.sleep(0.01)
        if error := loading.exception():
            if isinstance(error, ModuleNotFoundError) and error.name == "onnxruntime":
                return _NO_RUNTIME
            cause = str(error).strip().partition("\n")[0].partition(". ")[0][:160].rstrip(".")
            return f"the model {self._settings.model} cannot be loaded ({cause})"
        return None

    def embed(self, texts: Sequence[str]) -> "Awaitable[list[Vector]]":
        model = self._load_once().result()

        # One text at a time: a quantised model's output depends on the rest of its batch.
        def start(text: str) -> "Future[Vector]":
            return self._threads.submit(model.embed, text)

        # Only as many are queued as there are threads, so that a question does not wait for a whole batch.
        async def in_turn(started: "list[Future[Vector]]") -> "list[Vector]":
            vectors = []
            for number in range(len(texts)):
                vectors.append(await asyncio.wrap_future(started[number]))
                started += map(start, texts[len(started) : len(started) + 1])
            return vectors

        return asyncio.ensure_future(in_turn(list(map(start, texts[: self._thread_count]))))

    def _load_once(self) -> "Future[Model]":
        failed = self._loading and self._loading.done() and self._loading.exception()
        if not self._loading or (failed and time.monotonic() - self._started > _RETRY_AFTER_SECONDS):
            self._loading, self._started = Future(), time.monotonic()
            # A daemon, so that a stalled download does not keep the process alive.
            threading.Thread(target=self._load, args=(self._loading,), daemon=True).start()
        return self._loading

    def _load(self, result: "Future[Model]") -> None:
        # Both libraries read these when they are imported.
        os.environ.update(
            ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1"
        )
        os.environ.setdefault("HF_HUB_VERBOSITY", "error")
        try:
            from particles_mcp.models.onnx import Model

            files = self._file(self._settings.file), self._file("tokenizer.json")
            model = Model(*files)
            if self._settings.model not in _PINNED:
                self.model = f"{model_name(self._settings)}@{_fingerprint(files)}"
            result.set_result(model)
        except Exception as error:
            result.set_exception(error)

    def _file(self, name: str) -> str:
        """Return the path of one of the model's files, downloading it if that is allowed."""
        import huggingface_hub

        model = self._settings.model
        if os.path.isabs(folder := os.path.expanduser(model)):
            return os.path.join(folder, name)
        revision = _PINNED.get(model)
        if isinstance(cached := huggingface_hub.try_to_load_from_cache(model, name, revision=revision), str):
            return cached
        if self._patience is None:
            raise FileNotFoundError("it is not downloaded yet; particles extract --all-pending fetches it")
        self._downloading = True
        try:
            # The download itself retries for half a minute, which a machine that is offline cannot spare.
            huggingface_hub.get_hf_file_metadata(
                huggingface_hub.hf_hub_url(model, name, revision=revision), timeout=_PROBE_SECONDS
            )
            if self._on_download and name == self._settings.file:
                self._on_download(f"Downloading the search model {model}. This happens once.")
            return huggingface_hub.hf_hub_download(model, name, revision=revision)
        except Exception as error:
            advice = "embedding.enabled: false stops the attempts"
            raise OSError(f"its download failed with {type(error).__name__}; {advice}") from error
        finally:
            self._downloading = False


def _fingerprint(paths: Sequence[str]) -> str:
    whole = hashlib.sha256()
    for path in paths:
        with open(path, "rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:12]
