"""What is wrong with a page as Chromium shows it."""

from importlib.resources import files

AXE = (files("proofpass.browser") / "axe/axe.min.js").read_text(encoding="utf-8")
PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 720}


async def faults_of(tab, path, scheme):
    await tab.emulate_media(color_scheme=scheme)
    await tab.set_viewport_size(DESKTOP)
    await tab.goto(tab.server + path)
    await tab.evaluate(AXE)
    found = await tab.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    faults = [
        (path, rule["id"], rule["nodes"][0]["html"]) for rule in found if rule["impact"] in ("serious", "critical")
    ]
    await tab.set_viewport_size(PHONE)
    if await tab.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        faults.append((path, "wider than a phone"))
    return faults
