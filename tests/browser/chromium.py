"""Just enough of the DevTools protocol to drive a headless Chromium, through a pipe."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
import time

PATIENCE = 120
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe --lang=en-US
    --disable-features=IsolateSandboxedIframes""".split()


class Browser:
    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        flags = [*FLAGS, f"--user-data-dir={self.profile.name}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads its commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread = b""
        self.calls = 0
        self.events = []
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            more = self.process.stdout.read(1 << 20) if is_ready else b""
            assert more, "Chromium does not answer"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, session=None, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params}
        if session:
            request["sessionId"] = session
        unsent = json.dumps(request).encode() + b"\0"
        while unsent:
            unsent = unsent[self.process.stdin.write(unsent) :]
        while (message := self.receive()).get("id") != self.calls:
            self.events.append(message)
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]


class Tab:
    """A tab with storage of its own. `script` runs in each of its pages, before the page's own."""

    def __init__(self, browser, script=""):
        self.browser = browser
        self.context = browser.call("Target.createBrowserContext")["browserContextId"]
        self.target = self.new_target()
        attached = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)
        self.session = attached["sessionId"]
        self.call("Page.enable")
        self.call("Runtime.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.browser.call("Target.disposeBrowserContext", browserContextId=self.context)

    def new_target(self):
        created = self.browser.call("Target.createTarget", url="about:blank", browserContextId=self.context)
        return created["targetId"]

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def run(self, code):
        answer = self.call("Runtime.evaluate", expression=code, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, f"{code[:200]}: {answer['exceptionDetails']}"
        return answer["result"].get("value")

    def wait_until(self, condition):
        """`condition` is JavaScript, or a function."""
        deadline = time.monotonic() + PATIENCE
        while not (condition() if callable(condition) else self.run(condition)):
            failure = self.run("document.getElementById('failure')?.textContent")
            assert not failure, failure
            assert time.monotonic() < deadline, f"never true: {condition}\n{self.console()[-5:]}"
            time.sleep(0.05)

    def open(self, url):
        self.call("Page.navigate", url="about:blank")
        self.wait_until("location.href == 'about:blank'")
        self.call("Page.navigate", url=url)
        self.wait_until("location.href != 'about:blank' && document.readyState == 'complete'")

    def console(self):
        """What the tab's pages have logged. An exception that nothing caught fails the test."""
        self.run("0")
        own = [event for event in self.browser.events if event.get("sessionId") == self.session]
        thrown = [event for event in own if event["method"] == "Runtime.exceptionThrown"]
        assert not thrown, thrown
        calls = [event["params"] for event in own if event["method"] == "Runtime.consoleAPICalled"]
        return [str(call["args"][0].get("value")) for call in calls]

    def key(self, code, is_down, label=None):
        kind = "keyDown" if is_down else "keyUp"
        self.call("Input.dispatchKeyEvent", type=kind, code=code, key=label or code)

    def click(self, x, y):
        for kind in "mouseMoved", "mousePressed", "mouseReleased":
            button = "none" if kind == "mouseMoved" else "left"
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def touch(self, *points):
        """With no points, every finger is lifted."""
        fingers = [{"x": x, "y": y} for x, y in points]
        kind = "touchStart" if points else "touchEnd"
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

    def screenshot(self, path):
        with open(path, "wb") as file:
            file.write(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
