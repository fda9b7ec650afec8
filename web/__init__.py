"""The course as a website, built from the stored notebooks. See docs/website.md."""
