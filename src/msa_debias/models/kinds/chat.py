"""Chat models: causal language models with a chat template."""

from msa_debias.core.files import StrPath
from msa_debias.core.names import CHAT
from msa_debias.models.checkpoints.heads import has_a_chat_template
from msa_debias.models.kinds.causal import CausalLM


class ChatLM(CausalLM):
    """A chat model. It runs as any causal model does, but is judged by its answers."""

    KIND = CHAT

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        return super().takes(folder) and has_a_chat_template(folder)
