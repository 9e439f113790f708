"""Ways to find and link mentions. They do not import each other; `vietcoref.resolver` joins them."""
