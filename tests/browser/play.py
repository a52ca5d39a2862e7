"""Packs games as pages, and plays them in a headless Chromium.

    play.py COMMAND [RUST_GAME.wasm]

The first run builds the browser's player, and so needs Rust's wasm target. With SCREENSHOTS set to a
folder, it leaves pictures there.
"""

import base64
import functools
import gzip
import http.server
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from fractions import Fraction
from pathlib import Path

from chromium import Browser, Tab

VILLAGE = Path(__file__).resolve().parents[2] / "examples/village"
KEYS = {"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight"}
KEYS |= {"confirm": "Enter", "back": "Backspace"}

# The page's frames come only when the test says so, and are exactly as long.
BY_HAND = """
let nextFrame, millis = 0;
window.requestAnimationFrame = (callback) => { nextFrame = callback; };
window.pass = (secs) => {
  let left = secs * 1000;
  do {
    const dt = Math.min(left, 100);
    left -= dt;
    nextFrame(millis += dt);
  } while (left > 1e-6);
};
"""
# Notes the loudest sample that is sent to the speakers.
LISTENING = """
window.loudest = 0;
const startSource = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  window.audio = this.context;
  loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
  startSource.call(this, when);
};
"""
RUDE = "</script></title><script>window.hacked=1</script><!-- & @@glue@@"
SMALL_GAME = f"""title "{RUDE}"
narrate "{RUDE}"
choice "Tea?"
option "Yes"
option "No"
  input name "Name?"
  narrate "Bye, {{name}}."
end
"""


def downstage(*arguments):
    done = subprocess.run([COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, check=True)
    return done.stdout


def run_village(*arguments):
    return json.loads(downstage("run", VILLAGE / "adventure.scene", "--json", *arguments))


def values(run):
    return {key: run[key] for key in ("end", "map", "actors", "vars")}


def walkthrough():
    """Each line as the keys that it holds, and for how many seconds."""
    for line in (VILLAGE / "walkthrough.input").read_text().splitlines():
        if words := line.split("#")[0].split():
            keys = [KEYS[button] for button in words[0].split("+") if button != "wait"]
            yield keys, Fraction(words[1].removesuffix("s")) if words[1:] else Fraction(1, 60)


class Game(Tab):
    def start(self, page):
        self.open(f"{(SCRATCH / page).as_uri()}#trace")
        self.wait_until("document.getElementById('loading').hidden")
        self.run("window.pass?.(0)")

    def state(self):
        return self.run("document.getElementById('game').dataset.state")

    def tap(self, codes):
        for code in codes.split():
            for is_down in True, False:
                self.key(code, is_down)
                self.run("window.pass?.(0)")

    def enter_game(self):
        """Picks the title screen's first item, and stops where the game's time starts."""
        self.tap("Enter")
        self.run("pass(0.3)")
        assert self.state() == "playing", self.console()[-3:]

    def play(self, lines):
        for keys, secs in lines:
            for key in keys:
                self.key(key, True)
            self.run(f"pass({float(secs)})")
            for key in keys:
                self.key(key, False)
            self.run("pass(0)")

    def save(self, slot):
        """Saves through the menu, and returns what the browser has stored."""
        self.tap("Escape ArrowDown Enter" + " ArrowRight" * (slot - 1) + " Enter")
        self.picture("slots")
        self.tap("Escape Escape")
        stored = self.run(f"localStorage['downstage/kittiwake/menu-{slot}.save']")
        return stored and gzip.decompress(base64.b64decode(stored))

    def events(self):
        return [json.loads(line) for line in self.console() if line.startswith("[")]

    def box(self, element):
        return self.run(f"document.getElementById('{element}').getBoundingClientRect().toJSON()")

    def place(self, element, across=0.5, down=0.5):
        box = self.box(element)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def picture(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.screenshot(Path(folder) / f"{name}.png")


def loaded_natively(save):
    (SCRATCH / "browser.save").write_bytes(save)
    return values(run_village("--load", SCRATCH / "browser.save", "--for", 0))


def as_traced(event):
    def shown(value):
        return json.dumps(value) if isinstance(value, bool) else value

    return [event["t"], event["script"], event["verb"], [shown(value) for value in event["args"]]]


def as_value(text):
    """A trace shows each argument as text, and a time with its unit."""
    return float(text.removesuffix("s")) if re.fullmatch(r"-?[\d.]+s?", text) else text


def the_village_plays_to_its_end_as_it_does_natively_across_a_reload(browser):
    lines = list(walkthrough())
    first, second, last = lines[:100], lines[100:250], lines[250:]
    script = ["--input", VILLAGE / "walkthrough.input"]
    with Game(browser, BY_HAND) as game:
        game.start("village.html")
        game.enter_game()
        game.play(first)
        game.save(1)
        game.start("village.html")
        game.enter_game()
        game.play(second)
        secs = float(sum(secs for _, secs in first + second))
        assert loaded_natively(game.save(2)) == values(run_village(*script, "--for", secs))
        game.play(last)
        game.run("for (let n = 0; n < 90 && game.dataset.state != 'title'; n++) pass(1)")
        assert game.state() == "title"
        found = game.events()
        assert len(found) == len(game.console()), "the page logged a fault or a warning"
    native = run_village(*script)
    assert native["endgame"] and {"talk", "walkto"} <= {event["verb"] for event in native["events"]}
    expected = [as_traced(event) for event in native["events"]]
    for one, other in zip(found, expected, strict=True):
        one[3], other[3] = ([as_value(str(value)) for value in event[3]] for event in (one, other))
        assert one == other, f"the browser has {one}, and the command {other}"


def a_native_save_that_is_dropped_on_the_page_goes_on_there(browser):
    save = SCRATCH / "native.save"
    run_village("--input", VILLAGE / "walkthrough.input", "--for", 71, "--save", save)
    (SCRATCH / "idle.input").write_text("wait 5s")
    with Game(browser, BY_HAND) as game:
        game.start("village.html")
        dropped = {"items": [], "files": [str(save)], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            game.call("Input.dispatchDragEvent", type=kind, x=99, y=99, data=dropped)
        game.wait_until("pass(0), game.dataset.state == 'playing'")
        game.run("pass(5)")
        expected = run_village("--load", save, "--input", SCRATCH / "idle.input", "--for", 5)
        assert loaded_natively(game.save(1)) == values(expected)


def sound_starts_at_the_first_press_and_a_hidden_tab_pauses(browser):
    with Game(browser, LISTENING) as game:
        game.start("village.html")
        time.sleep(0.5)
        game.picture("title")
        assert game.run("loudest") == 0
        game.tap("ArrowLeft")
        game.wait_until("loudest > 0.02")
        game.tap("Enter")
        game.wait_until("game.dataset.state == 'playing'")
        browser.call("Target.activateTarget", targetId=game.new_target())
        game.wait_until("document.hidden && audio.state == 'suspended'")
        browser.call("Target.activateTarget", targetId=game.target)
        game.wait_until("game.dataset.state == 'paused' && audio.state == 'running'")


def a_phone_shows_the_whole_game_and_plays_it_by_touch(browser):
    for width, height in (390, 844), (844, 390):
        with Game(browser, BY_HAND) as game:
            size = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
            game.call("Emulation.setDeviceMetricsOverride", **size)
            game.call("Emulation.setTouchEmulationEnabled", enabled=True)
            game.start("village.html")
            game.wait_until("game.style.width")
            shown = game.box("game")
            assert shown["left"] >= 0 and shown["right"] <= width and shown["bottom"] <= height
            assert shown["width"] >= 0.65 * width, shown

            def touch(point, secs):
                game.touch(point)
                game.run(f"pass({secs})")
                game.touch()
                game.run("pass(0)")

            game.run("pass(0.5)")
            touch(game.place("game", 0.5, 0.63), 0)
            # A tap becomes a click a moment later.
            game.wait_until("pass(0.1), game.dataset.state == 'playing'")
            game.run("pass(6)")
            game.picture(f"phone-{width}")
            touch(game.place("skip"), 0)
            before = loaded_natively(game.save(1))["actors"]["Wren"]
            touch(game.place("pad", 0.5, 0.9), 0.2)
            after = loaded_natively(game.save(2))["actors"]["Wren"]
            assert after["y"] > before["y"] and after["x"] == before["x"], (before, after)
            touch(game.place("menu"), 0)
            assert game.state() == "paused"


def text_stays_text_and_the_mouse_and_a_text_field_work(browser):
    with Game(browser, BY_HAND) as game:
        game.start("small.html")
        assert game.run("[document.title, document.querySelector('h1').textContent]") == [RUDE] * 2
        game.enter_game()
        # Each click is on the last option, once that shows.
        for _ in range(2):
            game.run("pass(3)")
            game.click(*game.place("game", 0.94, 0.66))
        game.run("pass(1)")
        game.wait_until("document.activeElement.id == 'typing'")
        game.key("KeyW", True, "W")
        game.call("Input.insertText", text="öx")
        game.tap("Backspace Enter")
        game.run("pass(1)")
        said = [event[3] for event in game.events() if event[2] == "narrate"]
        assert said == [[RUDE], ["Bye, Wö."]], said
        assert game.run("window.hacked") is None


def full_storage_gives_a_message_and_play_goes_on(browser):
    with Game(browser, BY_HAND) as game:
        game.start("village.html")
        game.run("""for (let size = 1 << 22; size >= 1; size >>= 1) {
            try { for (;;) localStorage[localStorage.length] = 'x'.repeat(size); } catch {}
        }""")
        game.enter_game()
        assert game.save(1) is None
        game.picture("full")
        assert any("could not be saved" in line and "full" in line for line in game.console())
        count = len(game.events())
        game.run("pass(7)")
        assert len(game.events()) > count


def it_plays_in_a_sites_frame_that_blocks_storage(browser):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    frame = "<iframe src='small.html#trace' sandbox='allow-scripts' width=640 height=384></iframe>"
    (SCRATCH / "site.html").write_text(frame)
    handler = functools.partial(Quiet, directory=SCRATCH)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site, Game(browser) as game:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        game.open(f"http://127.0.0.1:{site.server_port}/site.html")
        game.wait_until(lambda: any("it is blocked" in line for line in game.console()))
        time.sleep(0.5)
        game.picture("frame")
        game.click(20, 200)
        game.tap("Enter")
        game.wait_until(game.events)
        site.shutdown()


def a_rust_game_plays(browser):
    downstage("pack", "--web", "--player", RUST_GAME, "-o", SCRATCH / "rust.html")
    with Game(browser, BY_HAND) as game:
        game.start("rust.html")
        game.enter_game()
        game.run("pass(1)")
        corner = game.run("[...game.getContext('2d').getImageData(0, 0, 1, 1).data]")
        assert (game.run("document.title"), corner) == ("Dusk", [255] * 4), corner


def main():
    (SCRATCH / "small.scene").write_text(SMALL_GAME)
    downstage("pack", "--web", SCRATCH / "small.scene", "-o", SCRATCH / "small.html")
    size = (SCRATCH / "small.html").stat().st_size
    assert size < 3_000_000, f"the player's part has {size} bytes"
    village = [VILLAGE / "adventure.scene", "--lang", VILLAGE / "de.po"]
    downstage("pack", "--web", *village, "-o", SCRATCH / "village.html")
    tests = [
        the_village_plays_to_its_end_as_it_does_natively_across_a_reload,
        a_native_save_that_is_dropped_on_the_page_goes_on_there,
        sound_starts_at_the_first_press_and_a_hidden_tab_pauses,
        a_phone_shows_the_whole_game_and_plays_it_by_touch,
        text_stays_text_and_the_mouse_and_a_text_field_work,
        full_storage_gives_a_message_and_play_goes_on,
        it_plays_in_a_sites_frame_that_blocks_storage,
    ]
    with Browser() as browser:
        for test in tests + [a_rust_game_plays] * bool(RUST_GAME):
            test(browser)
            print("passed:", test.__name__.replace("_", " "))


if __name__ == "__main__":
    COMMAND, RUST_GAME = [*sys.argv[1:], None][:2]
    with tempfile.TemporaryDirectory() as scratch:
        SCRATCH = Path(scratch)
        main()
