"""One model of a page, drawn for the terminal or as Markdown with TeX."""
