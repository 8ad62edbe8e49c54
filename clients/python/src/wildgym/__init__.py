"""Reset/step episodes for training and evaluating tool-using language models.

The names below, and the modules whose names have no leading underscore, are public.
"""

from wildgym._aio import AsyncClient, AsyncEpisode, AsyncGroup
from wildgym._curriculum import Curriculum
from wildgym._errors import EpisodeLost, Error, ServerError, UsageError
from wildgym._functions import function_list
from wildgym._play import play
from wildgym._serve import serve
from wildgym._sync import Client, Episode, Group
from wildgym._types import Message, Result, Settings, Step

__all__ = [
    "AsyncClient",
    "AsyncEpisode",
    "AsyncGroup",
    "Client",
    "Curriculum",
    "Episode",
    "EpisodeLost",
    "Error",
    "Group",
    "Message",
    "Result",
    "ServerError",
    "Settings",
    "Step",
    "UsageError",
    "function_list",
    "play",
    "serve",
]
