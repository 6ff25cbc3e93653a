"""The recipes behind `data/`. Nothing at run time imports them."""
