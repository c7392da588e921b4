"""Runs a spec on a small shop page, with a stand-in for the model."""

from model_server import stand_in

from proofpass.certificate.keys import load_or_create_key
from proofpass.pilot.model.assembly import model_pilots
from proofpass.pilot.model.choice import ModelChoice, PilotChoice

MODEL = "openai:small"
PAGE = """
<h1>Teapot</h1><p>Price $29.99</p><p>Tax $2.40</p>
<label>Note <input></label>
<button onclick="out.textContent = 'Total $32.39'">Work out total</button>
<button onclick="out.textContent = 'Kept for later'">Keep</button>
<button onclick="fetch('/order', {method: 'POST'})">Place order</button>
<p id="out"></p>
"""
TOTAL = "steps:\n  - do: Click Work out total\n    expect: {text: Total $32.39}\n"


def pilots(runner, environ, pilot=PilotChoice.MODEL, **choice):
    return model_pilots(ModelChoice(MODEL, pilot, **choice), environ, load_or_create_key(runner.home))


def drive(runner, steps, *script, page=PAGE, choice=None, **options):
    """The finished run, and the stand-in with what it was asked."""
    with stand_in(*script) as server:
        outside_pilot = pilots(runner, server.environ, **(choice or {}))
        return runner.run_on(page, steps, outside_pilot=outside_pilot, **options), server
