"""Verifies many certificates, and says whether the required tests passed on one build."""
