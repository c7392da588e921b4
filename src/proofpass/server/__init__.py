"""The web app for teams, with its API and its workers."""
