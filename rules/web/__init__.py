"""The reference pages and the rules' API. They store nothing, and alone in `rules` may import Django."""
