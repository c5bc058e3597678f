"""Tests that drive a real JupyterLab. As a package, they share one server and then stop it."""
