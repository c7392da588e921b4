"""The panels of the page, each with its commands."""

from proofpass.studio.panels import live, pointing, prove, record, review, steps, suite

PANELS = (suite.PANEL, steps.PANEL, pointing.PANEL, live.PANEL, record.PANEL, review.PANEL, prove.PANEL)
