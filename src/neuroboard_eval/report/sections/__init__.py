"""The report's topics. Each yields its findings, tables and figures in reading order."""
