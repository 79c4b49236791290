"""How well a model does on rows that it has not seen. Anything long is a Job."""
