"""The application, its guards and its routes."""
