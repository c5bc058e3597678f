"""Many games: matches, tournaments, ratings, and the folder that keeps them."""
