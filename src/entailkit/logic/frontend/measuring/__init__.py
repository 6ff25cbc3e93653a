"""The readers behind `find_measures`: of numbers, units, dates and the phrases around them."""
