"""Legend points, and what a hero does with them."""
