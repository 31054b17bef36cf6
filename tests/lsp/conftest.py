import asyncio
import sys

import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

COMMAND = [sys.executable, "-m", "mlir_ls", "--stdio", "--log=error", "--pretty"]


def make_client():
    """It queues the diagnostics that are `published` and the messages that are `shown`."""
    client = LanguageClient()
    client.published, client.shown = asyncio.Queue(), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: client.published.put_nowait(params))
    client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: client.shown.put_nowait(params.message))
    return client


@pytest_lsp.fixture(config=ClientServerConfig(COMMAND, client_factory=make_client))
async def client(lsp_client: LanguageClient):
    yield
    await lsp_client.shutdown_session()
    # A test that skips or fails before `initialize` gets no shutdown, and the client would wait for ever.
    lsp_client._server.stdin.close()
