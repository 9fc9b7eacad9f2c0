"""Weights fitted to labelled sources, and kept only where they do better on sources that the fit did not see."""
