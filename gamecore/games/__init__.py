"""The games that ship. Import them from `gamecore` itself."""
