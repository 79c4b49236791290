"""The engine behind the page and the command line: settings -> experiment -> views. No DOM."""
