"""One sentence-transformer in ONNX form, with mean pooling."""

from functools import lru_cache

import numpy as np
import numpy.typing as npt
import onnxruntime
import tokenizers

Vector = npt.NDArray[np.float32]

_MAX_TOKENS = 192
"""The memory that embedding takes grows with this. Keywords still find the rest of a long passage."""


class Model:
    def __init__(self, weights: str, vocabulary: str) -> None:
        tokenizers.set_max_threads(1)
        tokenizer = tokenizers.Tokenizer.from_file(vocabulary)
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Neither gives back what the longest text took.
        options.enable_mem_pattern = False
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._input_names = [tensor.name for tensor in self._session.get_inputs()]
        # A question is embedded ahead of its use, and an assertion both to store it and to find its like.
        self.embed = lru_cache(maxsize=8)(self._embed)

    def _embed(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: inputs[name] for name in self._input_names})[0][0]
        pooled: Vector = tokens.mean(axis=0)
        return pooled / np.float32(np.linalg.norm(pooled))
