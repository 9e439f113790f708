"""How the bundled models are built. See docs/model-card.md."""
