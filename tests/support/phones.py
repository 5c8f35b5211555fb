"""Headless Chromium at phone size, which reaches 127.0.0.1 by a made-up name and nothing else.

Under a name, as on a home network, the page is no secure context and gets no `Sec-Fetch-Site`.
"""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium")
HOST_NAME = "table.test"
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@asynccontextmanager
async def browser():
    arguments = [
        f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-gpu",
        "--disable-quic",
    ]
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
        try:
            yield chromium
        finally:
            await chromium.close()


def link(port, token):
    return f"http://{HOST_NAME}:{port}/s/{token}"
