"""`bracket`: a tournament on the big screen."""
