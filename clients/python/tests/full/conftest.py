"""The tests that need trainers, Ray or a build. Nothing here is skipped: a missing package is a failure."""

import os
import secrets

import pytest

from support import MODEL

os.environ.update(
    HF_HUB_DISABLE_TELEMETRY="1",
    GRADIO_ANALYTICS_ENABLED="False",
    WANDB_MODE="disabled",
    RAY_USAGE_STATS_ENABLED="0",
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # despite its name, what keeps Ray on loopback
    RAY_AUTH_TOKEN=secrets.token_hex(),  # or Ray writes one into the home folder
    TRL_EXPERIMENTAL_SILENCE="1",
    OMP_WAIT_POLICY="PASSIVE",  # spinning threads make torch many times slower on a busy machine
    TOKENIZERS_PARALLELISM="false",
)


@pytest.fixture
def tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(MODEL)
