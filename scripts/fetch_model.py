"""Downloads what llama.cpp's converter needs of a model on huggingface.co, and prints its folder.

It asks for each file by name, because mirrors of the hub often cannot list a model's files.
"""

import contextlib
import json
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError

INDEX = "model.safetensors.index.json"
OPTIONAL = [INDEX, "chat_template.jinja", "generation_config.json", "tokenizer.json", "tokenizer.model"]


def main(model: str) -> None:
    folder = Path(hf_hub_download(model, "config.json")).parent
    for name in OPTIONAL:
        with contextlib.suppress(EntryNotFoundError):
            hf_hub_download(model, name)
    weights = {"model.safetensors"}
    if (folder / INDEX).exists():
        weights = set(json.loads((folder / INDEX).read_bytes())["weight_map"].values())
    for name in ["tokenizer_config.json", *weights]:
        hf_hub_download(model, name)
    print(folder)


if __name__ == "__main__":
    main(sys.argv[1])
