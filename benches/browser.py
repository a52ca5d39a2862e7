"""Times the packed village in a headless Chromium: its start, and its frames in real time.

    python3 benches/browser.py village.html
"""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/browser"))
from chromium import Browser, Tab

TIMED = """
window.frameTimes = [];
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((millis) => {
  const start = performance.now();
  callback(millis);
  frameTimes.push([millis, performance.now() - start]);
});
"""
# Skips the first scene, leaves the bakery, and walks along the village's lane.
ROUTE = [("Enter", 2), ("Tab", 1), ("ArrowDown", 1), ("ArrowLeft", 0.6), ("ArrowDown", 1.7)]
LANE = [("ArrowRight", 5), ("ArrowLeft", 5)] * 2

with Browser() as browser, Tab(browser, TIMED) as tab:
    tab.call("Emulation.setDeviceMetricsOverride", width=1280, height=768, deviceScaleFactor=1, mobile=False)
    tab.open(Path(sys.argv[1]).resolve().as_uri())
    tab.wait_until("frameTimes.length")
    print(f"the first frame comes after {tab.run('frameTimes[0][0]') / 1000:.1f} s")
    for steps in ROUTE, LANE:
        tab.run("frameTimes.length = 0")
        for key, secs in steps:
            tab.key(key, True)
            time.sleep(secs)
            tab.key(key, False)
    moments, costs = zip(*tab.run("frameTimes"))
    rate = (len(moments) - 1) / (moments[-1] - moments[0]) * 1000
    slow = statistics.quantiles(costs, n=100)[-1]
    print(f"{rate:.1f} fps; a frame takes {statistics.median(costs):.1f} ms, and 1 in 100 over {slow:.1f} ms")
    if sys.argv[2:]:
        tab.screenshot(sys.argv[2])
