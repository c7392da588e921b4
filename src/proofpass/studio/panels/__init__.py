"""The panels of the page, each with its commands."""

from proofpass.studio.panels import live, steps, suite

PANELS = (suite.PANEL, steps.PANEL, live.PANEL)
